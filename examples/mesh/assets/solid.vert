in vec3 position;
in vec3 normal;

out vec3 v_normal;
out vec3 v_to_eye;

void main() {
    mat4 to_camera = ce_view * ce_model;
    vec4 seen = to_camera * vec4(position, 1.0);
    v_normal = mat3(to_camera) * normal;
    v_to_eye = -seen.xyz;
    gl_Position = ce_projection * seen;
}
