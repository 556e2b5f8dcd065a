// The flow as it runs across the picture, for the layers that show it; see flow.glsl.
uniform sampler2D before; // see SeaState::flow
uniform sampler2D after;
uniform vec2 weights; // of the two times, over the full speed
in vec2 index;
out vec4 colour;

void main() {
    vec2 at = (index + 0.5) / vec2(textureSize(before, 0));
    vec2 flow = weights.x * textureLod(before, at, 0.0).xy + weights.y * textureLod(after, at, 0.0).xy;
    vec2 onScreen = inverse(mat2(dFdx(index), -dFdy(index))) * flow;
    float size = length(onScreen);
    colour = size > 0.0 && size < 1e30 ? vec4(onScreen / size * min(length(flow), 1.5), 0, 1) : vec4(0);
}
