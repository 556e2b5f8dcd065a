// Streaks that run with the flow, a strip each. They have no state: the clock says where each is.
uniform float clock; // seconds
out float aside;
out float strength;

const int pieces = 5;
const float tail = 0.45; // of a life

// Slow water is given more than its share, or it would seem still.
vec2 paceAt(vec2 pixel) {
    vec2 here = flowAt(pixel);
    return here * inversesqrt(length(here) + 0.02);
}

void main() {
    float lives = clock / 2.6 + randomOf(uvec2(gl_InstanceID, 0)).x;
    float age = fract(lives);
    float along = float(gl_VertexID / 2) / float(pieces);
    vec2 pixel = map.xy + map.zw * randomOf(uvec2(gl_InstanceID, 1.0 + floor(lives)));
    float stride = max(age - tail * (1.0 - along), 0.0) * 95.0 * ratio / 4.0;
    vec2 pace = vec2(0);
    for (int step = 0; step < 4; ++step) {
        pace = paceAt(pixel + 0.5 * stride * paceAt(pixel));
        pixel += stride * pace;
    }
    float speed = length(pace);
    aside = gl_VertexID % 2 == 0 ? -1.0 : 1.0;
    strength = opacity * along * min(1.0, 5.0 * (1.0 - age)) * min(0.2 + 0.5 * speed, 4.0 * speed);
    gl_Position = clipOf(pixel + aside * 1.1 * ratio * vec2(-pace.y, pace.x) / max(speed, 1e-4));
}
