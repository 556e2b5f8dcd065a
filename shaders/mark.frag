// A filled rectangle, or a ring in the middle of it.
uniform vec4 rectangle;
uniform vec4 ink;
uniform vec2 ring; // radius and thickness in pixels; a thickness of zero fills the rectangle
in vec2 along;
out vec4 colour;

void main() {
    float off = abs(length((along - 0.5) * rectangle.zw) - ring.x);
    float cover = ring.y > 0.0 ? clamp(0.5 * ring.y - off + 0.5, 0.0, 1.0) : 1.0;
    colour = vec4(ink.rgb, ink.a * cover);
}
