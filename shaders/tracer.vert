uniform sampler2D vertices; // see LabFrame
uniform vec3 perUnit;       // of the box, for a cell along x and y and a metre along z
uniform int ownCount;
uniform vec4 ownInk;
uniform vec4 addedInk;
uniform float pointSize;
uniform vec4 ball; // its centre in the box, and its radius in metres; zero for none
uniform vec3 sides;
uniform vec3 sight; // of unit length
out vec4 tint;

void main() {
    int width = textureSize(vertices, 0).x;
    vec3 vertex = texelFetch(vertices, ivec2(gl_VertexID % width, gl_VertexID / width), 0).xyz;
    vec3 point = fract((vertex - vec3(0.5, 0.5, 0)) * perUnit);
    vec3 apart = (point - ball.xyz) * sides;
    bool isHidden = (dot(apart, sight) > 0.0 ? length(cross(apart, sight)) : length(apart)) < ball.w;
    gl_Position = vertex.x < 0.0 || isHidden ? nowhere : clipInSpace(point);
    gl_PointSize = pointSize;
    tint = gl_VertexID < ownCount ? ownInk : addedInk;
}
