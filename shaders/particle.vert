uniform sampler2D vertices; // node indices, row after row
uniform float pointSize;
uniform vec4 ink;
out vec4 tint;

void main() {
    int width = textureSize(vertices, 0).x;
    vec2 index = texelFetch(vertices, ivec2(gl_VertexID % width, gl_VertexID / width), 0).rg;
    vec3 map = mapOf(index);
    gl_Position = index.x < 0.0 || map.z < 0.0 ? nowhere : clipOf(pixelOf(map));
    gl_PointSize = pointSize;
    tint = ink;
}
