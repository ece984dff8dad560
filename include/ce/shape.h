/** @file
 * Drawing anti-aliased shapes. frame.h says who may draw, and when.
 *
 * A NULL style is filled white. A shape that is not finite is skipped and reported, and one with no
 * area draws nothing. Each sorts by its lowest point. */
#ifndef CE_SHAPE_H
#define CE_SHAPE_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** The most points in a polygon or a polyline. */
#define CE_POINT_LIMIT 4096

typedef struct ce_shape_style {
    ce_color color;
    /** Above zero, only an outline this wide is drawn: inside a rectangle or a circle, and centred
     * on a polygon's edges. For lines it is their width, and zero is 1. */
    float stroke;
    /** Rounds a rectangle's corners, or a single line's ends. */
    float radius;
    ce_blend blend; /**< CE_BLEND_OPAQUE has hard edges, and with no alpha it erases. */
    /** With fixed timing, playback glides: how far the shape has moved since one step ago. */
    ce_vec2 moved;
} ce_shape_style;

ce_result ce_draw_rectangle(ce_pass *pass, ce_rect rectangle, const ce_shape_style *style);
ce_result ce_draw_circle(ce_pass *pass, ce_vec2 center, float radius, const ce_shape_style *style);
ce_result ce_draw_line(ce_pass *pass, ce_vec2 from, ce_vec2 to, const ce_shape_style *style);

/** Lines through the points, with mitred joins that are cut short at sharp turns. Where the
 * stroke runs over itself, a translucent one blends twice. */
ce_result ce_draw_polyline(ce_pass *pass, const ce_vec2 *points, size_t count,
                           const ce_shape_style *style);

/** It may be concave and wind either way. If its edges cross, which parts are filled is not
 * defined. */
ce_result ce_draw_polygon(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style);

CE_EXTERN_C_END

#endif
