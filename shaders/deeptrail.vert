// As trail.vert, in the 3D view.
uniform sampler2D vertices;
uniform sampler2D earlier;
uniform float ratio;
uniform float opacity;
out vec4 tint;

void main() {
    int rows = textureSize(earlier, 0).y;
    int particle = gl_InstanceID / rows;
    int row = gl_InstanceID % rows;
    vec4 later = row == 0 ? texelFetch(vertices, ivec2(particle, 0), 0) : texelFetch(earlier, ivec2(particle, row - 1), 0);
    vec3 head = inBox(later);
    vec3 foot = inBox(texelFetch(earlier, ivec2(particle, row), 0));
    vec2 way = (clipOverFloor(head) - clipOverFloor(foot)).xy * tile.zw;
    vec2 aside = (gl_VertexID % 2 == 0 ? -1.2 : 1.2) * ratio * vec2(-way.y, way.x) / max(length(way), 1e-4);
    bool isDrawn = isInBox(head) && isInBox(foot) && abs(head.x - foot.x) < 0.5;
    gl_Position = isDrawn ? clipOverFloor(gl_VertexID < 2 ? head : foot) + vec4(aside / tile.zw, 0, 0) : nowhere;
    tint = vec4(tintOf(later), 0.75 * opacity * (1.0 - float(row) / float(rows)));
}
