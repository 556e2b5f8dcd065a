// Straight segments on the screen, an instance each.
uniform sampler2D segments; // the two ends of each, in pixels, row after row
uniform float thickness;
uniform float cap; // how far each reaches past its ends
out vec3 place;    // pixels along it from its middle, and aside; and half its length

void main() {
    int width = textureSize(segments, 0).x;
    vec4 ends = texelFetch(segments, ivec2(gl_InstanceID % width, gl_InstanceID / width), 0);
    float reach = 0.5 * distance(ends.xy, ends.zw);
    vec2 along = reach > 0.0 ? normalize(ends.zw - ends.xy) : vec2(1, 0);
    place = vec3((gl_VertexID < 2 ? -1.0 : 1.0) * (reach + cap), (gl_VertexID % 2 == 0 ? -0.5 : 0.5) * (thickness + 1.0), reach);
    vec2 pixel = 0.5 * (ends.xy + ends.zw) + place.x * along + place.y * vec2(-along.y, along.x);
    gl_Position = clipOf(pixel);
}
