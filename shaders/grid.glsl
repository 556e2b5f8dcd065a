// From node indices to the screen. Every vertex shader that draws on the grid starts with this.
uniform sampler2D nodeDegrees; // row 0: longitudes, row 1: latitudes; both less the first node's
uniform ivec2 lastNode;
uniform vec2 clipOfFirstNode;
uniform vec2 clipPerDegree;

float degreesAt(int axis, float index) {
    int cell = clamp(int(floor(index)), 0, lastNode[axis] - 1);
    return mix(texelFetch(nodeDegrees, ivec2(cell, axis), 0).r,
               texelFetch(nodeDegrees, ivec2(cell + 1, axis), 0).r, index - float(cell));
}

vec4 clipOf(vec2 index) {
    vec2 degrees = vec2(degreesAt(0, index.x), degreesAt(1, index.y));
    return vec4(clipOfFirstNode + degrees * clipPerDegree, 0, 1);
}
