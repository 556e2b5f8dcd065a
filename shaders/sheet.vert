// A rectangle of the grid, as one triangle strip for each row of quads.
uniform vec4 bounds; // first i, first j, last i, last j
uniform vec2 quadSize;
out vec2 index;

void main() {
    vec2 corner = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2);
    index = clamp(floor(bounds.xy) + corner * quadSize, bounds.xy, bounds.zw);
    gl_Position = clipOf(index);
}
