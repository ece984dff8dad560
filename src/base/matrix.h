#ifndef CEI_BASE_MATRIX_H
#define CEI_BASE_MATRIX_H

#include <ce/matrix.h>

/* Not finite if there is no inverse. */
ce_mat4 cei_mat4_invert(ce_mat4 of);

bool cei_mat4_is_finite(const ce_mat4 *of);
bool cei_mat4_equal(const ce_mat4 *a, const ce_mat4 *b);

#endif
