// Straight segments on the screen, an instance each.
uniform sampler2D segments; // a row for each: its two ends, in pixels
uniform vec2 viewport;
uniform float thickness;
out float aside; // pixels from the middle of the line

void main() {
    vec2 first = texelFetch(segments, ivec2(0, gl_InstanceID), 0).xy;
    vec2 last = texelFetch(segments, ivec2(1, gl_InstanceID), 0).xy;
    vec2 along = (last - first) / max(distance(first, last), 1e-6);
    aside = (gl_VertexID % 2 == 0 ? -0.5 : 0.5) * (thickness + 1.0);
    vec2 pixel = (gl_VertexID < 2 ? first : last) + aside * vec2(-along.y, along.x);
    gl_Position = vec4((2.0 * pixel / viewport - 1.0) * vec2(1, -1), 0, 1);
}
