uniform float pointSize;
in vec4 tint;
out vec4 colour;

void main() {
    float inside = (0.5 - length(gl_PointCoord - 0.5)) * pointSize;
    colour = vec4(tint.rgb, tint.a * clamp(inside, 0.0, 1.0));
}
