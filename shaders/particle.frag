uniform float pointSize;
out vec4 colour;

void main() {
    float inside = (0.5 - length(gl_PointCoord - 0.5)) * pointSize;
    colour = vec4(1, 1, 1, 0.8 * clamp(inside, 0.0, 1.0));
}
