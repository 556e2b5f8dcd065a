// Every shader starts with this. Positions are in device pixels from the picture's top left.
uniform vec4 tile; // the part of the picture that is being drawn: left, top, width and height

vec4 clipOf(vec2 pixel) {
    return vec4((2.0 * (pixel - tile.xy) / tile.zw - 1.0) * vec2(1, -1), 0, 1);
}

const vec4 nowhere = vec4(9, 9, 9, 1);

// Uniform from 0 to 1, and the same on every driver.
vec2 randomOf(uvec2 key) {
    key = key * 0x9E3779B1u + 0x7F4A7C15u;
    for (int turn = 0; turn < 3; ++turn) {
        key ^= key >> 15u;
        key.x += key.y * 0x2C1B3C6Du;
        key.y += key.x * 0x297A2D39u;
    }
    return vec2(key >> 8u) / 16777216.0;
}
