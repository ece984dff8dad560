// Places a ce_vertex. mesh.glsl comes before it.

in vec3 position;
in vec2 uv;
in vec4 color;

out vec2 v_uv;
out vec4 v_color;

void main() {
    gl_Position = ce_projection * (ce_view * (ce_model * vec4(position, 1.0)));
    v_uv = uv;
    v_color = vec4(color.rgb * color.a, color.a);
}
