uniform sampler2D image;
in vec2 along;
out vec4 colour;

void main() {
    colour = texture(image, along);
}
