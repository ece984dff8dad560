/* Curves become polylines, with enough points for their size on the screen. */
#ifndef CEI_RENDER_CURVES_H
#define CEI_RENDER_CURVES_H

#include "render/shape_style.h"

/* The dashed outline of a box whose corners are quarters of an ellipse with these radii. The style
 * has been checked. */
ce_result cei_curves_add_dashed_box(ce_pass *pass, ce_vec2 center, ce_vec2 size, ce_vec2 radii,
                                    const ce_shape_style *style);

#endif
