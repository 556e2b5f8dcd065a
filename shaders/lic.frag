// Line integral convolution: noise, averaged along the streamline through each pixel.
in vec2 along;
out vec4 colour;

const int steps = 10; // each way

void main() {
    vec2 start = map.xy + along * map.zw;
    float sum = 0.0;
    float weights = 0.0;
    for (float sense = -1.0; sense < 2.0; sense += 2.0) {
        vec2 pixel = start;
        for (int step = 0; step < steps; ++step) {
            vec2 here = flowAt(pixel);
            pixel += sense * (step == 0 ? 0.9 : 1.8) * ratio * here / max(length(here), 1e-5);
            float weight = 1.0 - float(step * step) / float(steps * steps);
            sum += weight * (randomOf(uvec2(ivec2(floor((pixel - map.xy) / (1.4 * ratio))))).x - 0.5);
            weights += weight;
        }
    }
    float shade = 3.2 * sum / weights;
    colour = vec4(vec3(shade > 0.0 ? 1.0 : 0.0), opacity * min(abs(shade), 0.6) * min(60.0 * length(flowAt(start)), 1.0));
}
