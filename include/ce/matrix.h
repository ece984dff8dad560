/** @file
 * 4x4 matrices, for meshes and 3D passes. They follow OpenGL: right-handed, with a camera that
 * looks down its negative z axis. Any thread may call all of it. */
#ifndef CE_MATRIX_H
#define CE_MATRIX_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef struct ce_vec3 {
    float x, y, z;
} ce_vec3;

/** Column after column, so the translation is in elements 12 to 14. */
typedef struct ce_mat4 {
    float m[16];
} ce_mat4;

ce_mat4 ce_mat4_identity(void);

/** Applies `first`, and after it `second`. */
ce_mat4 ce_mat4_multiply(ce_mat4 second, ce_mat4 first);

ce_mat4 ce_mat4_translation(ce_vec3 offset);
ce_mat4 ce_mat4_scaling(ce_vec3 factors);
ce_mat4 ce_mat4_rotation(ce_vec3 axis, float angle);

/** A view matrix. */
ce_mat4 ce_mat4_look_at(ce_vec3 eye, ce_vec3 target, ce_vec3 up);

/** A projection. `aspect` is width over height. */
ce_mat4 ce_mat4_perspective(float vertical_angle, float aspect, float nearest, float furthest);

/** Blends position, rotation and scale apart, so that a turning shape keeps its size. It gives
 * exactly `from` at 0 and `to` at 1. Shear is lost in between. */
ce_mat4 ce_mat4_blend(ce_mat4 from, ce_mat4 to, float fraction);

CE_EXTERN_C_END

#endif
