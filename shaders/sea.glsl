// From vertices to the box of the 3D view; see SeaSpace.
uniform vec4 ground;  // the part of the map that the box stands on, in pixels
uniform vec2 heights; // in the box: at a depth of zero, and for each unit of depth
uniform vec2 shades;  // likewise, along the ramp
uniform sampler2D ramp;

// Far outside the box for a vertex that is not to be drawn.
vec3 inBox(vec4 vertex) {
    vec3 map = mapOf(vertex.xy);
    vec2 along = (pixelOf(map) - ground.xy) / ground.zw;
    return vertex.x < 0.0 || map.z < 0.0 ? vec3(9) : vec3(along.x, 1.0 - along.y, heights.x + heights.y * vertex.z);
}

bool isInBox(vec3 point) {
    return all(lessThanEqual(abs(point - 0.5), vec3(0.5001)));
}

vec3 tintOf(vec4 vertex) {
    return texture(ramp, vec2(shades.x + shades.y * vertex.z, 0.5)).rgb;
}

// What rests on the floor is drawn in front of it.
vec4 clipOverFloor(vec3 point) {
    return clipInSpace(point) - vec4(0, 0, 0.02, 0);
}
