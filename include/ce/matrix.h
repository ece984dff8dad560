/** @file
 * 4x4 matrices, for meshes and 3D passes. They follow OpenGL's conventions: coordinates are
 * right-handed, and a camera looks down its negative z axis. These functions are callable from any
 * thread. */
#ifndef CE_MATRIX_H
#define CE_MATRIX_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef struct ce_vec3 {
    float x, y, z;
} ce_vec3;

/** A matrix in column-major order, so the translation is in elements 12 to 14. */
typedef struct ce_mat4 {
    float m[16];
} ce_mat4;

/** Returns the identity matrix. */
ce_mat4 ce_mat4_identity(void);

/** Multiplies two matrices. The result applies `first` and then `second`. */
ce_mat4 ce_mat4_multiply(ce_mat4 second, ce_mat4 first);

/** Returns a matrix that translates by `offset`. */
ce_mat4 ce_mat4_translation(ce_vec3 offset);

/** Returns a matrix that scales each axis by its factor. */
ce_mat4 ce_mat4_scaling(ce_vec3 factors);

/** Returns a matrix that rotates by `angle` radians about `axis`. */
ce_mat4 ce_mat4_rotation(ce_vec3 axis, float angle);

/** Returns the view matrix of a camera at `eye` that looks at `target`. */
ce_mat4 ce_mat4_look_at(ce_vec3 eye, ce_vec3 target, ce_vec3 up);

/** Returns a perspective projection. `aspect` is the width divided by the height. */
ce_mat4 ce_mat4_perspective(float vertical_angle, float aspect, float nearest, float furthest);

/** Interpolates between two matrices. Position, rotation and scale are blended separately, so that
 * a rotating shape keeps its size. Returns exactly `from` at 0 and `to` at 1. Any shear is lost in
 * between. */
ce_mat4 ce_mat4_blend(ce_mat4 from, ce_mat4 to, float fraction);

CE_EXTERN_C_END

#endif
