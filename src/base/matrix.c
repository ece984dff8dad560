#include "base/matrix.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

#include <math.h>
#include <string.h>

typedef union matrix {
    ce_mat4 ours;
    mat4 columns;
} matrix;

#define VEC3(v) ((vec3){(v).x, (v).y, (v).z})

ce_mat4 ce_mat4_identity(void) {
    return (ce_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

ce_mat4 ce_mat4_multiply(ce_mat4 second, ce_mat4 first) {
    matrix product;
    glm_mat4_mul((matrix){second}.columns, (matrix){first}.columns, product.columns);
    return product.ours;
}

ce_mat4 ce_mat4_translation(ce_vec3 offset) {
    matrix made;
    glm_translate_make(made.columns, VEC3(offset));
    return made.ours;
}

ce_mat4 ce_mat4_scaling(ce_vec3 factors) {
    matrix made;
    glm_scale_make(made.columns, VEC3(factors));
    return made.ours;
}

ce_mat4 ce_mat4_rotation(ce_vec3 axis, float angle) {
    matrix made;
    glm_rotate_make(made.columns, angle, VEC3(axis));
    return made.ours;
}

ce_mat4 ce_mat4_look_at(ce_vec3 eye, ce_vec3 target, ce_vec3 up) {
    matrix made;
    glm_lookat(VEC3(eye), VEC3(target), VEC3(up), made.columns);
    return made.ours;
}

ce_mat4 ce_mat4_perspective(float vertical_angle, float aspect, float nearest, float furthest) {
    matrix made;
    glm_perspective(vertical_angle, aspect, nearest, furthest, made.columns);
    return made.ours;
}

ce_mat4 cei_mat4_invert(ce_mat4 of) {
    matrix inverse;
    glm_mat4_inv((matrix){of}.columns, inverse.columns);
    return inverse.ours;
}

/* With no early return, the compiler can test four at a time. */
bool cei_mat4_is_finite(const ce_mat4 *of) {
    uint32_t bits[CE_COUNT_OF(of->m)], carries = 0;
    memcpy(bits, of->m, sizeof bits);
    /* Only an exponent of all ones carries into the top bit. */
    for (size_t i = 0; i < CE_COUNT_OF(bits); i++) carries |= (bits[i] & 0x7F800000u) + 0x00800000u;
    return !(carries >> 31);
}

bool cei_mat4_equal(const ce_mat4 *a, const ce_mat4 *b) {
    for (size_t i = 0; i < CE_COUNT_OF(a->m); i++) {
        if (a->m[i] != b->m[i]) return false;
    }
    return true;
}

/* A mirror shows as a negative x scale. Returns false if it is flat, and so has no rotation. */
static bool split(matrix whole, versor rotation, vec3 scale) {
    const float volume = glm_mat4_det(whole.columns);
    if (!isnormal(volume)) return false;
    for (int i = 0; i < 3; i++) {
        scale[i] = glm_vec3_norm(whole.columns[i]) * (i == 0 && volume < 0 ? -1.0f : 1.0f);
        glm_vec3_divs(whole.columns[i], scale[i], whole.columns[i]);
    }
    glm_mat4_quat(whole.columns, rotation);
    return true;
}

ce_mat4 ce_mat4_blend(ce_mat4 from, ce_mat4 to, float fraction) {
    if (fraction <= 0) return from;
    if (fraction >= 1) return to;
    matrix blend;
    for (size_t i = 0; i < CE_COUNT_OF(to.m); i++)
        blend.ours.m[i] = glm_lerp(from.m[i], to.m[i], fraction);
    versor turns[2];
    vec3 scales[2];
    if (!split((matrix){from}, turns[0], scales[0]) || !split((matrix){to}, turns[1], scales[1]) ||
        scales[0][0] * scales[1][0] < 0)
        return blend.ours;

    if (glm_quat_dot(turns[0], turns[1]) < 0) glm_vec4_negate(turns[0]);
    versor turn;
    mat4 rotation;
    glm_quat_slerp(turns[0], turns[1], fraction, turn);
    glm_quat_normalize(turn);
    glm_quat_mat4(turn, rotation);
    for (int i = 0; i < 3; i++)
        glm_vec3_scale(rotation[i], glm_lerp(scales[0][i], scales[1][i], fraction),
                       blend.columns[i]);
    return blend.ours;
}
