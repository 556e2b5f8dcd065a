// A box seen from afar; see Space. Its points run from 0 to 1 on each axis, with z upward.
uniform vec3 toRight; // pixels for each of those
uniform vec3 toUp;
uniform vec3 toAway; // into the screen, where the whole box lies between -1 and 1
uniform vec2 middle;

vec4 clipInSpace(vec3 point) {
    point -= 0.5;
    return vec4(clipOf(middle + vec2(dot(point, toRight), -dot(point, toUp))).xy, dot(point, toAway), 1);
}
