// The field that the maps are drawn over.
uniform sampler2D backdrop; // see Backdrop::Texel
uniform sampler2D colours;
uniform vec2 weights; // of the two times
uniform vec3 plain;   // the sea where there is no value
uniform float opacity;
in vec2 index;
out vec4 colour;

void main() {
    // Dividing by the blended share that is known keeps land's zeros out of the value.
    vec4 blended = textureLod(backdrop, (index + 0.5) / vec2(textureSize(backdrop, 0)), 0.0);
    float along = dot(blended.rg, weights) / max(blended.a, 0.01);
    vec3 known = texelFetch(colours, ivec2(min(along, 1.0) * 255.0 + 0.5, 0), 0).rgb;
    colour = vec4(mix(plain, known, blended.a > 0.2 ? opacity : 0.0), 1);
}
