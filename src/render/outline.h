/* Polygons and polylines become quads, with a fringe that fades out over one pixel. */
#ifndef CEI_RENDER_OUTLINE_H
#define CEI_RENDER_OUTLINE_H

#include <ce/shape.h>

#include "render/corners.h"
#include "render/triangulate.h"

/* A mitre this many times as long as the stroke is wide is cut short. */
#define CEI_LONGEST_MITRE 4.0f

typedef struct cei_outline {
    cei_corner_run run;
    ce_rect box;         /* That a gradient spans. */
    float stroke;        /* Above zero, if it is stroked. */
    float ink;           /* How much of a pixel it covers at most. */
    float pixel;         /* In the world. Zero for hard edges. */
    cei_corner *corners; /* No two in a row are the same. There is room for as many again. */
    size_t count;
} cei_outline;

static inline ce_vec2 cei_outline_point(const cei_outline *shape, size_t index) {
    return shape->corners[index % shape->count].point;
}

/* From that point to the next. */
static inline ce_vec2 cei_outline_edge(const cei_outline *shape, size_t index) {
    return ce_vec2_subtract(cei_outline_point(shape, index + 1), cei_outline_point(shape, index));
}

/* Outwards, for a polygon that goes clockwise. */
static inline ce_vec2 cei_normal_of(ce_vec2 edge) {
    return ce_vec2_normalize((ce_vec2){edge.y, -edge.x});
}

/* Keeps a corner that is `distance` times `direction` from `point`, and gives its number. */
static inline ce_result cei_outline_keep(const cei_outline *shape, ce_vec2 point, ce_vec2 direction,
                                         float distance, bool faded, float *number) {
    const ce_vec2 at = ce_vec2_add(point, ce_vec2_scale(direction, distance));
    const ce_corner corner = {
        at,
        {255, 255, 255, faded ? 0 : (uint8_t)(cei_corner_fraction(shape->ink) >> 8)},
        {cei_corner_fraction((at.x - shape->box.x) / shape->box.width),
         cei_corner_fraction((at.y - shape->box.y) / shape->box.height)}};
    return cei_corner_run_keep(&shape->run, &corner, sizeof corner, number);
}

/* Both may reorder and thin out the corners. */
ce_result cei_outline_fill(cei_outline *shape);
ce_result cei_outline_stroke(cei_outline *shape, bool closed);

#endif
