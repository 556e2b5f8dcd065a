// From node indices to the screen. Every vertex shader that draws on the grid starts with this.
uniform sampler2D nodes; // map coordinates from the origin: of each node of a mesh, or along each axis
uniform float isMesh;
uniform float turn; // the period of x on the map
uniform ivec2 lastNode;
uniform vec2 clipOfOrigin;
uniform vec2 clipPerDegree;

vec2 nearestCopy(vec2 point, float x) {
    return vec2(point.x - turn * round((point.x - x) / turn), point.y);
}

vec2 mapOf(vec2 index) {
    ivec2 cell = clamp(ivec2(floor(index)), ivec2(0), lastNode - 1);
    vec2 within = index - vec2(cell);
    if (isMesh == 0.0) {
        vec2 first = vec2(texelFetch(nodes, ivec2(cell.x, 0), 0).x, texelFetch(nodes, ivec2(cell.y, 0), 0).y);
        vec2 last = vec2(texelFetch(nodes, ivec2(cell.x + 1, 0), 0).x, texelFetch(nodes, ivec2(cell.y + 1, 0), 0).y);
        return mix(first, last, within);
    }
    vec2 first = texelFetch(nodes, cell, 0).xy;
    vec2 south = mix(first, nearestCopy(texelFetch(nodes, cell + ivec2(1, 0), 0).xy, first.x), within.x);
    vec2 north = mix(nearestCopy(texelFetch(nodes, cell + ivec2(0, 1), 0).xy, first.x),
                     nearestCopy(texelFetch(nodes, cell + ivec2(1, 1), 0).xy, first.x), within.x);
    return mix(south, north, within.y);
}

vec4 clipOf(vec2 map) {
    return vec4(clipOfOrigin + map * clipPerDegree, 0, 1);
}
