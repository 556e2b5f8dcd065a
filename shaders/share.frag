// A map's values as colours.
uniform sampler2D shares;
uniform sampler2D colours;
uniform vec2 firstNode; // of the texture
uniform float opacity;
uniform float isLogarithmic;
uniform vec2 range;  // the values at the two ends of the scale, or their log2
uniform float least; // values up to this are not drawn
in vec2 index;
out vec4 colour;

void main() {
    vec2 size = vec2(textureSize(shares, 0));
    vec2 texel = index - firstNode + 0.5;
    vec2 footprint = fwidth(index);
    // A cell that covers a pixel is drawn with its own value: smoothing would claim detail that the
    // map does not have. Smaller cells of a map of shares come from the mip levels, which keep
    // their largest value.
    float filtered = texture(shares, texel / size).r;
    float exact = texelFetch(shares, ivec2(clamp(texel, vec2(0), size - 1.0)), 0).r;
    float value = isLogarithmic > 0.0 && max(footprint.x, footprint.y) > 1.0 ? filtered : exact;
    if (value <= least)
        discard;
    float along = clamp(((isLogarithmic > 0.0 ? log2(value) : value) - range.x) / (range.y - range.x), 0.0, 1.0);
    colour = vec4(texelFetch(colours, ivec2(along * 255.0 + 0.5, 0), 0).rgb, opacity);
}
