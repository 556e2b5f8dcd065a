// A rectangle of the grid: six vertices for each quad, and an instance for each row of them.
uniform vec4 bounds; // first i, first j, last i, last j
uniform vec2 quadSize;
uniform float ownerShift;
out vec2 index; // whole at the centre of an owner

vec2 indexAt(vec2 corner) {
    vec2 quad = vec2(gl_VertexID / 6, gl_InstanceID);
    return clamp(floor(bounds.xy) + (quad + corner) * quadSize, bounds.xy, bounds.zw);
}

void main() {
    const vec2 corners[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));
    vec2 own = indexAt(corners[gl_VertexID % 6]);
    index = own - ownerShift;
    vec3 map = mapOf(own);
    gl_ClipDistance[0] = map.z;
    if (turn < 1e9) {
        float x = mapOf(indexAt(vec2(0))).x;
        map = nearestCopy(map, x);
        // A quad around a pole has no shape on a map that wraps.
        if (abs(nearestCopy(mapOf(indexAt(vec2(1))), x).x - x) > turn / 4.0)
            gl_ClipDistance[0] = -1.0;
    }
    gl_Position = clipOf(pixelOf(map));
}
