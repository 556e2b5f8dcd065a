uniform float thickness;
in float aside;
out vec4 colour;

void main() {
    colour = vec4(0.55, 0.6, 0.66, 0.35 * clamp(0.5 * thickness + 0.5 - abs(aside), 0.0, 1.0));
}
