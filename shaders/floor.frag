in vec3 tint;
in float known;
out vec4 colour;

void main() {
    if (known < 0.99)
        discard;
    colour = vec4(tint, 1);
}
