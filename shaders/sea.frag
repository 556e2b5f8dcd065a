// Land, its shoreline, and the speed of the water.
uniform sampler2D backdrop; // see Backdrop::Texel
uniform sampler2D colours;
uniform vec2 weights; // of the two times
uniform vec3 land;
uniform vec3 shore;
uniform float shorePixels;
in vec2 index;
out vec4 colour;

void main() {
    vec2 size = vec2(textureSize(backdrop, 0));
    vec2 node = floor(index + 0.5);
    vec4 own = texelFetch(backdrop, ivec2(node.x < size.x ? node.x : 0.0, node.y), 0);

    // Dividing by the blended wetness keeps land's zeros out of the speed.
    vec4 blended = textureLod(backdrop, (index + 0.5) / size, 0.0);
    float speed = dot(blended.rg, weights) / max(blended.b, 0.01);
    vec3 water = texelFetch(colours, ivec2(min(speed, 1.0) * 255.0 + 0.5, 0), 0).rgb;

    vec2 within = index - node;
    vec4 pixelsToSide = (0.5 + vec4(within.x, -within.x, within.y, -within.y)) / fwidth(index).xxyy;
    bvec4 isShore = notEqual(ivec4(own.a * 255.0 + 0.5) & ivec4(1, 2, 4, 8), ivec4(0));
    vec4 toShore = mix(vec4(1e6), pixelsToSide, isShore);
    float nearest = min(min(toShore.x, toShore.y), min(toShore.z, toShore.w));
    vec3 ground = mix(shore, land, clamp(nearest - shorePixels + 0.5, 0.0, 1.0));
    colour = vec4(own.b > 0.5 ? water : ground, 1);
}
