// Colours a mesh. mesh.glsl and mask.glsl come before it.

uniform int ce_edges;

in vec2 v_uv;
in vec4 v_color;

out vec4 o_color;

void main() {
    o_color = texture(ce_texture, v_uv) * v_color;
    if (!CE_MASKED) return;
    // Under an opaque blend, what is faded would still replace what is there.
    float masked = ce_masked();
    if (ce_edges == 2 && masked < 0.5) discard;
    if (ce_edges != 2) o_color *= masked;
}
