// The pieces of the particles' trails, an instance each.
uniform sampler2D vertices; // now, in the first row
uniform sampler2D earlier;  // a row for each time, latest first
uniform float sinceLatest;  // in the time between rows
uniform float ratio;
uniform float opacity;
out float aside;
out float strength;

void main() {
    int rows = textureSize(earlier, 0).y;
    int particle = gl_InstanceID / rows;
    int row = gl_InstanceID % rows;
    vec2 later = row == 0 ? texelFetch(vertices, ivec2(particle, 0), 0).rg : texelFetch(earlier, ivec2(particle, row - 1), 0).rg;
    vec2 sooner = texelFetch(earlier, ivec2(particle, row), 0).rg;
    vec3 head = mapOf(later);
    vec3 foot = nearestCopy(mapOf(sooner), head.x);
    vec2 way = pixelOf(head) - pixelOf(foot);
    bool isHead = gl_VertexID < 2;
    float age = isHead ? max(float(row) - 1.0 + sinceLatest, 0.0) : float(row) + sinceLatest;
    aside = gl_VertexID % 2 == 0 ? -1.0 : 1.0;
    strength = 0.6 * opacity * max(1.0 - age / float(rows - 1), 0.0);
    vec2 pixel = pixelOf(isHead ? head : foot) + aside * ratio * vec2(-way.y, way.x) / max(length(way), 1e-4);
    // On a grid that wraps, a piece across the seam joins the two ends of its map.
    bool jumps = isRound == 0.0 && turn > 1e9 && abs(later.x - sooner.x) > 0.5 * float(lastNode.x);
    gl_Position = min(min(later.x, sooner.x), min(head.z, foot.z)) < 0.0 || jumps ? nowhere : clipOf(pixel);
}
