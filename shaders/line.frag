uniform float thickness;
uniform vec4 ink;
in vec3 place;
out vec4 colour;

void main() {
    float off = length(vec2(max(abs(place.x) - place.z, 0.0), place.y));
    colour = vec4(ink.rgb, ink.a * clamp(0.5 * thickness + 0.5 - off, 0.0, 1.0));
}
