// Folds a vertex's own motion, or an instance's model, into ce_model, so that any vertex shader
// draws them. It follows mesh.glsl.

uniform float ce_back; // 1 - fraction

#if CE_INSTANCED
layout(location = 8) in mat3x4 ce_a_model; // Its columns are rows.
layout(location = 11) in mat3x4 ce_a_back_model;
layout(location = 14) in vec4 ce_instance_data;
layout(location = 15) in vec4 ce_instance_color;

mat4 ce_whole_model() {
    mat3x4 rows = ce_a_model + ce_back * ce_a_back_model;
    return ce_model * transpose(mat4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
}
#define ce_model ce_whole_model()
#else
const vec4 ce_instance_data = vec4(0.0);
const vec4 ce_instance_color = vec4(1.0);
#endif

#if CE_SHIFTED
layout(location = 8) in vec3 ce_a_back;

mat4 ce_whole_model() {
    return mat4(ce_model[0], ce_model[1], ce_model[2], ce_model * vec4(ce_back * ce_a_back, 1.0));
}
#define ce_model ce_whole_model()
#endif

