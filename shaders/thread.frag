// A thin line that fades to its sides.
uniform vec3 ink;
in float aside; // from -1 to 1
in float strength;
out vec4 colour;

void main() {
    colour = vec4(ink, strength * (1.0 - aside * aside));
}
