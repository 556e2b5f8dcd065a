// An arrow in each square of a lattice, an instance each.
uniform int columns;
uniform float spacing; // logical pixels
out vec3 place;        // logical pixels along it from its middle, and aside; and half its length

void main() {
    vec2 centre = map.xy + (vec2(gl_InstanceID % columns, gl_InstanceID / columns) + 0.5) * spacing * ratio;
    vec2 here = flowAt(centre);
    float reach = 0.5 * spacing * length(here);
    vec2 along = here / max(length(here), 1e-6);
    place = vec3((gl_VertexID < 2 ? -1.0 : 1.0) * (reach + 2.0), gl_VertexID % 2 == 0 ? -5.0 : 5.0, reach);
    gl_Position = reach < 0.3 ? nowhere : clipOf(centre + ratio * (place.x * along + place.y * vec2(-along.y, along.x)));
}
