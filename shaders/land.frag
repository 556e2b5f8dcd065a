// Land, whose coast is the line halfway between the wet and the dry nodes.
uniform sampler2D backdrop; // see Backdrop::Texel
uniform vec3 land;
uniform vec3 shore;
uniform float shorePixels;
uniform float opacity;
in vec2 index;
out vec4 colour;

void main() {
    // Filtering would blend in 256ths, which shows as steps when a cell is large.
    ivec2 size = textureSize(backdrop, 0);
    ivec2 first = ivec2(floor(index));
    vec2 within = index - vec2(first);
    vec2 at = (vec2(first) + 0.5) / vec2(size);
    vec2 south = vec2(textureLod(backdrop, at, 0.0).b, textureLodOffset(backdrop, at, 0.0, ivec2(1, 0)).b);
    vec2 north = vec2(textureLodOffset(backdrop, at, 0.0, ivec2(0, 1)).b, textureLodOffset(backdrop, at, 0.0, ivec2(1, 1)).b);
    vec2 across = mix(south, north, within.y);
    vec2 slope = vec2(across.y - across.x, mix(north.x - south.x, north.y - south.y, within.x));
    float perPixel = length(vec2(dot(slope, dFdx(index)), dot(slope, dFdy(index))));
    // A little past a half, so that an island of one cell keeps a fair size.
    float inland = (0.53 - mix(across.x, across.y, within.x)) / clamp(perPixel, 1e-6, 0.4 / shorePixels);
    colour = vec4(mix(shore, land, clamp(inland - shorePixels + 0.7, 0.0, 1.0)), opacity * clamp(inland + 0.5, 0.0, 1.0));
}
