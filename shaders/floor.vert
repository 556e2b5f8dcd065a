// The sea floor, as a strip for each row of samples. One more all round drops to the box's bottom.
uniform sampler2D samples; // the height in the box, whether it is land, and whether it is known
uniform sampler2D ramp;
uniform vec3 landTint;
uniform vec3 sides; // of the box, in any one unit
out vec3 tint;
out float known;

vec3 sampleAt(ivec2 place) {
    return texelFetch(samples, clamp(place, ivec2(0), textureSize(samples, 0) - 1), 0).rgb;
}

void main() {
    ivec2 last = textureSize(samples, 0) - 1;
    ivec2 place = ivec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) - 2;
    ivec2 inside = clamp(place, ivec2(0), last);
    vec3 own = sampleAt(place);
    vec2 slope = vec2(sampleAt(place + ivec2(1, 0)).r - sampleAt(place - ivec2(1, 0)).r,
                      sampleAt(place + ivec2(0, 1)).r - sampleAt(place - ivec2(0, 1)).r) * sides.z * vec2(last) / (2.0 * sides.xy);
    float light = 0.72 + 0.34 * dot(normalize(vec3(-slope, 1)), vec3(-0.5, -0.3, 0.81));
    ivec2 beyond = abs(place - inside);
    tint = light * mix(texture(ramp, vec2(1.0 - own.r, 0.5)).rgb, landTint, own.g);
    if (beyond != ivec2(0))
        tint = landTint * (beyond.x > 0 ? 0.62 : 0.72);
    known = own.b;
    gl_Position = clipInSpace(vec3(vec2(inside) / vec2(last), max(beyond.x, beyond.y) > 1 ? 0.0 : own.r));
}
