/** @file
 * Drawing anti-aliased shapes. See frame.h for which thread may draw, and when.
 *
 * A NULL style means a white fill. A shape with a value that is not finite is skipped and reported
 * as a problem, and a shape with no area draws nothing. Each shape sorts by its lowest point.
 * Filled rectangles and polygons that touch have no seam between them. */
#ifndef CE_SHAPE_H
#define CE_SHAPE_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** The maximum number of points in a polygon or a polyline. */
#define CE_POINT_LIMIT 4096

/** How a shape's colour changes across its bounding box. For a line, the box runs from its start to
 * its end. */
typedef enum ce_gradient {
    CE_GRADIENT_NONE,
    CE_GRADIENT_DOWN,  /**< From the top to the bottom. */
    CE_GRADIENT_RIGHT, /**< From the left to the right. */
    CE_GRADIENT_RADIAL /**< From the centre to the sides. */
} ce_gradient;

typedef struct ce_shape_style {
    ce_color color;
    /** If above zero, only an outline of this width is drawn. The outline lies inside a rectangle,
     * a circle or an ellipse, and is centred on the edges of a polygon. For lines this is the line
     * width, and zero means 1. */
    float stroke;
    /** Rounds the corners of a rectangle, or the ends of a single line. */
    float radius;
    /** CE_BLEND_OPAQUE gives hard edges, and erases if the colour's alpha is zero. */
    ce_blend blend;
    /** How far the shape has moved since the previous step. Fixed timing interpolates this
     * movement. */
    ce_vec2 moved;
    float rotation; /**< Rotates a rectangle or an ellipse about its centre. */

    ce_gradient gradient; /**< Blends from `color` to `gradient_color`. */
    ce_color gradient_color;

    /** If above zero, a line or an outline is drawn as dashes of this length. A shape with more
     * than 4,096 dashes is skipped and reported as a problem. */
    float dash;
    float gap; /**< The space between dashes. Zero means the same length as a dash. */
    /** Shifts the dashes along the line, for example to animate marching ants. */
    float dash_offset;

    /** A sprite material, or null. Its shader receives a white texture, with the shape's colour as
     * the tint. Any `blend` except CE_BLEND_ALPHA overrides the material's blend mode. */
    ce_material material;
} ce_shape_style;

/** Draws a filled or outlined rectangle. */
ce_result ce_draw_rectangle(ce_pass *pass, ce_rect rectangle, const ce_shape_style *style);

/** Draws a filled or outlined circle. */
ce_result ce_draw_circle(ce_pass *pass, ce_vec2 center, float radius, const ce_shape_style *style);

/** Draws a filled or outlined ellipse. */
ce_result ce_draw_ellipse(ce_pass *pass, ce_vec2 center, ce_vec2 radii,
                          const ce_shape_style *style);

/** Draws a straight line. */
ce_result ce_draw_line(ce_pass *pass, ce_vec2 from, ce_vec2 to, const ce_shape_style *style);

/** Draws connected lines through the points. Joins are mitred, and are cut short at sharp turns. A
 * translucent stroke blends twice where it overlaps itself. */
ce_result ce_draw_polyline(ce_pass *pass, const ce_vec2 *points, size_t count,
                           const ce_shape_style *style);

/** Draws a polygon, which may be concave and may have either winding order. If its edges cross, it
 * is undefined which parts are filled. */
ce_result ce_draw_polygon(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style);

/** Draws an arc of a circle from the angle `from` to the angle `to`, covering at most one full
 * turn. An angle of zero points right. The stroke is centred on the radius. */
ce_result ce_draw_arc(ce_pass *pass, ce_vec2 center, float radius, float from, float to,
                      const ce_shape_style *style);

/** Draws a pie slice between two angles, which are as in ce_draw_arc(). It is filled or outlined
 * like a polygon. */
ce_result ce_draw_sector(ce_pass *pass, ce_vec2 center, float radius, float from, float to,
                         const ce_shape_style *style);

/** Draws a cubic Bezier curve from `from` to `to`, with the control points `first` and `second`. */
ce_result ce_draw_bezier(ce_pass *pass, ce_vec2 from, ce_vec2 first, ce_vec2 second, ce_vec2 to,
                         const ce_shape_style *style);

/** Draws a Catmull-Rom spline, which is a smooth curve through all the points. */
ce_result ce_draw_spline(ce_pass *pass, const ce_vec2 *points, size_t count,
                         const ce_shape_style *style);

CE_EXTERN_C_END

#endif
