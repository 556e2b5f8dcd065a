// From node indices to the picture. Every vertex shader that draws on the grid has this.
uniform sampler2D nodes; // see GridGeometry::load
uniform float isMesh;
uniform float isRound; // `nodes` give directions in space, which are projected here
uniform float isGlobe;
uniform vec3 right;
uniform vec3 up;
uniform vec3 outward;
uniform float turn; // the period of x on the map
uniform ivec2 lastNode;
uniform vec2 pixelOfOrigin;
uniform vec2 pixelsPerDegree;

vec3 nearestCopy(vec3 point, float x) {
    return vec3(point.x - turn * round((point.x - x) / turn), point.yz);
}

// As Projection::project.
vec3 mapOf(vec2 index) {
    ivec2 cell = clamp(ivec2(floor(index)), ivec2(0), lastNode - 1);
    vec2 within = index - vec2(cell);
    vec3 point;
    if (isMesh == 0.0) {
        vec2 x = mix(texelFetch(nodes, ivec2(cell.x, 0), 0).xy, texelFetch(nodes, ivec2(cell.x + 1, 0), 0).xy, within.x);
        vec2 y = mix(texelFetch(nodes, ivec2(cell.y, 0), 0).zw, texelFetch(nodes, ivec2(cell.y + 1, 0), 0).zw, within.y);
        point = isRound == 0.0 ? vec3(x.x, y.x, 1) : vec3(y.x * normalize(x), y.y);
    } else {
        vec3 first = texelFetch(nodes, cell, 0).xyz;
        vec3 south = mix(first, nearestCopy(texelFetch(nodes, cell + ivec2(1, 0), 0).xyz, first.x), within.x);
        vec3 north = mix(nearestCopy(texelFetch(nodes, cell + ivec2(0, 1), 0).xyz, first.x),
                         nearestCopy(texelFetch(nodes, cell + ivec2(1, 1), 0).xyz, first.x), within.x);
        point = mix(south, north, within.y);
    }
    if (isRound == 0.0)
        return point;
    point = normalize(point);
    float toward = dot(point, outward);
    float scale = degrees(isGlobe > 0.0 ? 1.0 : 2.0 / max(1.0 + toward, 1e-3));
    return vec3(scale * dot(point, right), scale * dot(point, up), isGlobe > 0.0 ? toward : toward + 0.5);
}

vec2 pixelOf(vec3 map) {
    return pixelOfOrigin + map.xy * pixelsPerDegree;
}
