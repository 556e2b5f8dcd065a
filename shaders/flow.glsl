// The flow at a pixel of the picture, as long as its share of the full speed.
uniform sampler2D flow;
uniform vec4 map; // left, top, width and height
uniform float ratio; // device pixels to a logical one
uniform float opacity;

vec2 flowAt(vec2 pixel) {
    vec2 at = (pixel - map.xy) / map.zw;
    return textureLod(flow, vec2(at.x, 1.0 - at.y), 0.0).xy;
}
