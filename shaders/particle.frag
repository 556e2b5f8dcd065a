uniform float pointSize;
uniform vec4 ink;
out vec4 colour;

void main() {
    float inside = (0.5 - length(gl_PointCoord - 0.5)) * pointSize;
    colour = vec4(ink.rgb, ink.a * clamp(inside, 0.0, 1.0));
}
