// A rectangle on the screen, as a strip of four vertices.
uniform vec4 rectangle; // left, top, width and height, in pixels
out vec2 along; // from 0 at the top left to 1 at the bottom right

void main() {
    along = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec2 pixel = rectangle.xy + along * rectangle.zw;
    gl_Position = clipOf(pixel);
}
