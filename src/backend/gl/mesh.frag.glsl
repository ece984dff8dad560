// Colours a mesh. mesh.glsl comes before it.

in vec2 v_uv;
in vec4 v_color;

out vec4 o_color;

void main() {
    o_color = texture(ce_texture, v_uv) * v_color;
}
