/** @file
 * Outlines are the shapes of solid things. Maps and physics worlds provide them, and lighting uses
 * them to cast shadows. With this type between them, lighting does not have to know about
 * either. */
#ifndef CE_OUTLINE_H
#define CE_OUTLINE_H

#include <ce/math.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef enum ce_outline_kind {
    CE_OUTLINE_POLYGON, /**< A solid shape. It may be concave and wind either way. */
    CE_OUTLINE_CIRCLE,  /**< A solid disc around its one point. */
    CE_OUTLINE_LINE,    /**< A thin line through the points, which is open on both sides. */
    /** Part of the border of something larger, such as terrain. The points run clockwise around it,
     * so the solid side is on their right. */
    CE_OUTLINE_BORDER
} ce_outline_kind;

typedef struct ce_outline {
    const ce_vec2 *points;
    size_t count;
    ce_outline_kind kind;
    float radius; /**< The radius of a circle. Other kinds do not use it. */
    /** Where the points were one step ago, for interpolation with fixed timing. May be NULL. */
    const ce_vec2 *previous_points;
} ce_outline;

/** Receives one outline, which is borrowed for the call. A failure ends the search. */
typedef ce_result (*ce_outline_visitor)(void *self, const ce_outline *outline);

/** Something that can list its outlines within an area. Get one from ce_map_outlines() or
 * ce_physics_outlines(), or fill one in for a grid of your own. */
typedef struct ce_outlines {
    /** Calls `visit` once for each outline that touches `area`. It may also visit others. */
    ce_result (*find)(const struct ce_outlines *outlines, ce_rect area, ce_outline_visitor visit,
                      void *self);
    /** The remaining members are for `find` to use as it likes. ce_draw_casters() copies the two
     * strings. */
    const void *object, *part;
    const char *names;
    uint32_t bits;
    const char *layer;
} ce_outlines;

CE_EXTERN_C_END

#endif
