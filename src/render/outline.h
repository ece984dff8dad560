/* Polygons and polylines become triangles, with a fringe that fades out over one pixel. */
#ifndef CEI_RENDER_OUTLINE_H
#define CEI_RENDER_OUTLINE_H

#include "render/shape.h"
#include "render/triangulate.h"

/* A mitre this many times as long as the stroke is wide is cut short. */
#define CEI_LONGEST_MITRE 4.0f

typedef struct cei_outline {
    ce_pass *pass;
    cei_draw draw;
    ce_shape_style style;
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

static inline float cei_dot(ce_vec2 a, ce_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline ce_vertex cei_outline_vertex(const cei_outline *shape, ce_vec2 point,
                                           ce_vec2 direction, float distance, bool faded) {
    const ce_vec2 at = ce_vec2_add(point, ce_vec2_scale(direction, distance));
    ce_vertex vertex = {{at.x, at.y, 0}, .color = shape->style.color};
    if (faded) vertex.color.a = 0;
    return vertex;
}

/* Joins two rows of vertices with quads. */
ce_result cei_outline_add_band(cei_outline *shape, const ce_vertex *from, const ce_vertex *to,
                               size_t count);

ce_result cei_outline_stroke(cei_outline *shape, bool closed);

#endif
