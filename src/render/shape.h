/* What all shapes share. */
#ifndef CEI_RENDER_SHAPE_H
#define CEI_RENDER_SHAPE_H

#include <ce/shape.h>

#include "render/pass.h"

/* Copies the style, which may be NULL, checks it against the pass, and sets the blend of `state`.
 */
ce_result cei_shape_style_resolve(const ce_pass *pass, const ce_shape_style *given,
                                  ce_shape_style *style, ce_batch_state *state);

/* Whether the style and `sum`, of the shape's own numbers, are finite. If not, the draw is counted
 * as skipped. */
bool cei_shape_is_finite(const ce_pass *pass, const ce_shape_style *style, float sum);

#endif
