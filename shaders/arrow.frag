uniform vec3 ink;
in vec3 place;
out vec4 colour;

void main() {
    float head = min(5.5, 1.4 * place.z);
    float fromTip = place.z - place.x;
    float inHead = min(0.45 * fromTip - abs(place.y), head - fromTip);
    float inShaft = min(0.55 - abs(place.y), min(place.z + place.x, fromTip - 0.5 * head));
    colour = vec4(ink, 0.85 * opacity * clamp(max(inHead, inShaft) * ratio + 0.5, 0.0, 1.0));
}
