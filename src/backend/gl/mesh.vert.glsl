// Places a ce_vertex. mesh.glsl and mesh_model.glsl come before it.

in vec3 position;
in vec2 uv;
in vec4 color;

out vec2 v_uv;
out vec4 v_color;

void main() {
    gl_Position = ce_projection * (ce_view * (ce_model * vec4(position, 1.0)));
    v_uv = uv;
    vec4 both = color * ce_instance_color;
    v_color = vec4(both.rgb * both.a, both.a);
    gl_PointSize = 1.0;
}
