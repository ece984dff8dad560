uniform vec4 color;

in vec3 v_normal;
in vec3 v_to_eye;

out vec4 o_color;

void main() {
    const vec3 to_light = normalize(vec3(-0.5, 0.8, 0.6));
    vec3 normal = normalize(v_normal);
    float lit = 0.25 + 0.75 * max(dot(normal, to_light), 0.0);
    float gleam = pow(max(dot(normal, normalize(to_light + normalize(v_to_eye))), 0.0), 60.0);
    o_color = vec4(color.rgb * lit + 0.6 * gleam, 1.0);
}
