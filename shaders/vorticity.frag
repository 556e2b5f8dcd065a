// The size of the vorticity as a glowing fog, and the ball in it, along each pixel's line of sight.
uniform sampler2D slices; // see VorticityJob
uniform sampler2D ramp;
uniform int slicesAcross;
uniform vec3 nodes;
uniform vec3 sides;
uniform float strongest; // zero leaves the fog out
uniform float stride;    // in cells
uniform vec4 ball;
uniform vec3 sight;
uniform vec3 corner; // metres, where the lines of the rectangle's top left cross the box's middle
uniform vec3 rightward;
uniform vec3 downward;
uniform vec3 ground;
in vec2 along;
out vec4 colour;

float valueAt(vec3 cell) {
    cell = clamp(cell, vec3(0.5), nodes - 0.5);
    int lower = min(int(cell.z - 0.5), int(nodes.z) - 2);
    vec2 size = vec2(textureSize(slices, 0));
    vec2 first = (vec2(lower % slicesAcross, lower / slicesAcross) * nodes.xy + cell.xy) / size;
    vec2 second = (vec2((lower + 1) % slicesAcross, (lower + 1) / slicesAcross) * nodes.xy + cell.xy) / size;
    return mix(textureLod(slices, first, 0.0).r, textureLod(slices, second, 0.0).r, cell.z - 0.5 - float(lower));
}

void main() {
    vec3 origin = corner + along.x * rightward + along.y * downward;
    vec3 inverse = 1.0 / mix(sight, vec3(1e-6), lessThan(abs(sight), vec3(1e-6)));
    vec3 nearer = min(-origin * inverse, (sides - origin) * inverse);
    vec3 farther = max(-origin * inverse, (sides - origin) * inverse);
    float entry = max(nearer.x, max(nearer.y, nearer.z));
    float exit = min(farther.x, min(farther.y, farther.z));

    vec3 behind = ground;
    vec3 apart = origin - ball.xyz * sides;
    float inward = ball.w * ball.w - dot(cross(apart, sight), cross(apart, sight));
    if (inward > 0.0) {
        exit = -dot(apart, sight) - sqrt(inward);
        vec3 normal = (apart + exit * sight) / ball.w;
        behind = vec3(0.55, 0.58, 0.62) * (0.35 + 0.65 * max(dot(normal, normalize(vec3(0, 0, 0.7) - sight)), 0.0));
    }

    vec3 perMetre = nodes / sides;
    float step = stride / length(sight * perMetre);
    float value = 0.0;
    float weight = 0.0;
    float clear = 1.0;
    for (float way = entry + 0.5 * step; way < exit && strongest > 0.0; way += step) {
        float own = min(valueAt((origin + way * sight) * perMetre) / strongest, 1.0);
        float taken = clear * min(1.6 * stride * own * sqrt(own), 1.0);
        value += taken * own;
        weight += taken;
        clear -= taken;
    }
    colour = vec4(mix(texture(ramp, vec2(value / max(weight, 1e-6), 0.5)).rgb, behind, clear), 1);
}
