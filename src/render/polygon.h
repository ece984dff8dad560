/* Polygons and polylines, whole or in dashes. */
#ifndef CEI_RENDER_POLYGON_H
#define CEI_RENDER_POLYGON_H

#include "render/shape_style.h"

/* As ce_draw_polygon() if it is `closed`, and else ce_draw_polyline(), with no latch. */
ce_result cei_polygon_add(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style, bool closed);

/* Where the dashes lie along a path. */
typedef struct cei_dashes {
    double next, dash, period, length;
} cei_dashes;

/* The style has a dash. It fails if there would be too many. */
ce_result cei_dashes_begin(cei_dashes *dashes, const ce_shape_style *style, float length);

/* Gives the next one's start and end, or returns false. */
bool cei_dashes_next(cei_dashes *dashes, float *start, float *end);

#endif
