/* What all shapes share. */
#ifndef CEI_RENDER_SHAPE_H
#define CEI_RENDER_SHAPE_H

#include <ce/shape.h>

#include "render/pass.h"

/* Copies the style, which may be NULL, checks it against the pass, and sets the blend of `state`.
 * `sum` is that of the shape's own numbers, which must be finite too. */
ce_result cei_shape_style_resolve(const ce_pass *pass, const ce_shape_style *given, float sum,
                                  ce_shape_style *style, ce_batch_state *state);

#endif
