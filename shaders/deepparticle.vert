uniform sampler2D vertices; // row after row
uniform float pointSize;
uniform float opacity;
out vec4 tint;

void main() {
    int width = textureSize(vertices, 0).x;
    vec4 vertex = texelFetch(vertices, ivec2(gl_VertexID % width, gl_VertexID / width), 0);
    vec3 point = inBox(vertex);
    gl_Position = isInBox(point) ? clipOverFloor(point) : nowhere;
    gl_PointSize = pointSize;
    tint = vec4(tintOf(vertex), opacity);
}
