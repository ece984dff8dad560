#include "render/polygon.h"

#include "render/outline.h"

enum {
    DASH_LIMIT = 4096
};

/* Keeps the fringe finite under a flat transform. */
#define FEWEST_PIXELS_IN_A_UNIT 1e-12f

ce_result cei_dashes_begin(cei_dashes *dashes, const ce_shape_style *style, float length) {
    const double period = (double)style->dash + (style->gap > 0 ? style->gap : style->dash);
    const double shift = fmod(style->dash_offset, period);
    *dashes = (cei_dashes){shift > 0 ? shift - period : shift, style->dash, period, length};
    if (length / period <= DASH_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "it has more than %d dashes", DASH_LIMIT);
}

bool cei_dashes_next(cei_dashes *dashes, float *start, float *end) {
    while (dashes->next < dashes->length) {
        *start = (float)fmax(dashes->next, 0);
        *end = (float)fmin(dashes->next + dashes->dash, dashes->length);
        dashes->next += dashes->period;
        if (*start < *end) return true;
    }
    return false;
}

static bool differ(ce_vec2 a, ce_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

/* Leaves out a point that repeats. */
static void append(cei_outline *shape, ce_vec2 point) {
    if (shape->count == 0 || differ(point, shape->corners[shape->count - 1].point))
        shape->corners[shape->count++].point = point;
}

/* Keeps as much room again after them, and a little more for a dash's ends. */
static ce_result take_points(cei_outline *shape, const ce_vec2 *points, size_t count, bool closed) {
    cei_recorder *recorder = shape->run.pass->recorder;
    CE_TRY(CE_RESERVE(recorder->table->allocator, &recorder->scratch,
                      (2 * count + 4) * sizeof(cei_corner) / sizeof(uint64_t) + 1));
    shape->corners = (cei_corner *)recorder->scratch.items;
    ce_vec2 low = points[0], high = points[0];
    for (const ce_vec2 *point = points; point < points + count; point++) {
        append(shape, *point);
        low = (ce_vec2){point->x < low.x ? point->x : low.x, point->y < low.y ? point->y : low.y};
        high =
            (ce_vec2){point->x > high.x ? point->x : high.x, point->y > high.y ? point->y : high.y};
    }
    if (closed && shape->count > 1 && !differ(points[0], points[count - 1])) shape->count--;
    shape->run.foot = (ce_vec2){(low.x + high.x) / 2, high.y};
    const float rim = shape->stroke / 2;
    shape->box =
        (ce_rect){low.x - rim, low.y - rim, high.x - low.x + 2 * rim, high.y - low.y + 2 * rim};
    return CE_OK;
}

/* A place on an outline, which only goes forward. */
typedef struct path_walk {
    const cei_outline *path;
    size_t edge, edge_count;
    float start, length; /* Of that edge. */
} path_walk;

/* Appends to `dash`, if it is not NULL, the corners that it passes. */
static ce_vec2 walk_to(path_walk *walk, float distance, cei_outline *dash) {
    while (distance > walk->start + walk->length && walk->edge + 1 < walk->edge_count) {
        walk->start += walk->length;
        walk->length = ce_vec2_length(cei_outline_edge(walk->path, ++walk->edge));
        if (dash) append(dash, cei_outline_point(walk->path, walk->edge));
    }
    return ce_vec2_lerp(cei_outline_point(walk->path, walk->edge),
                        cei_outline_point(walk->path, walk->edge + 1),
                        fminf((distance - walk->start) / walk->length, 1));
}

static ce_result add_dashes(cei_outline *shape, const ce_shape_style *style, bool closed) {
    const cei_outline path = {.corners = shape->corners, .count = shape->count};
    path_walk walk = {&path, .edge_count = closed ? path.count : path.count - 1,
                      .length = ce_vec2_length(cei_outline_edge(&path, 0))};
    float length = 0;
    for (size_t i = 0; i < walk.edge_count; i++)
        length += ce_vec2_length(cei_outline_edge(&path, i));
    cei_dashes dashes;
    CE_TRY(cei_dashes_begin(&dashes, style, length));
    shape->corners += path.count;
    for (float start = 0, end = 0; cei_dashes_next(&dashes, &start, &end);) {
        shape->count = 0;
        append(shape, walk_to(&walk, start, NULL));
        append(shape, walk_to(&walk, end, shape));
        if (shape->count > 1) CE_TRY(cei_outline_stroke(shape, false));
    }
    return CE_OK;
}

ce_result cei_polygon_add(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style, bool closed) {
    if (!points && count > 0) return ce_fail(CE_ERROR_ARGUMENT, "the points are NULL");
    if (count > CE_POINT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has %zu points, and the limit is %d", count,
                       CE_POINT_LIMIT);
    float sum = 0;
    for (size_t i = 0; i < count; i++) sum += points[i].x + points[i].y;
    CE_TRY(cei_shape_style_check(pass, style, sum));
    const ce_vec2 back = cei_shape_back(pass, style);
    cei_outline shape = {.run = {pass, .quad = {.source = cei_two_floats(back.x, back.y),
                                                .tint = style->color,
                                                .bits = cei_shape_bits(CE_QUAD_STROKE, style)}},
                         .stroke = style->stroke > 0 || closed ? style->stroke : 1,
                         .ink = 1};
    CE_TRY(cei_shape_make_draw(pass, style, CEI_VARIANT_POLYGON, &shape.run.draw));
    if (count < 2) return CE_OK;
    CE_TRY(take_points(&shape, points, count, closed));
    if (shape.count < 2) return CE_OK;

    pass->recorder->moves |= back.x != 0 || back.y != 0;
    /* A fringe that replaced what is under it would be a dark rim. */
    if (shape.run.draw.brush->blend != CE_BLEND_OPAQUE)
        shape.pixel = 1 / fmaxf(cei_pass_pixels_in_a_unit(pass), FEWEST_PIXELS_IN_A_UNIT);
    if (shape.stroke == 0) {
        shape.run.draw.is_large =
            cei_pass_is_large(pass, (ce_vec2){shape.box.width, shape.box.height});
        CE_TRY(cei_outline_fill(&shape));
    } else {
        CE_TRY(style->dash > 0 ? add_dashes(&shape, style, closed)
                               : cei_outline_stroke(&shape, closed));
    }
    return cei_corner_run_flush(&shape.run);
}

ce_result ce_draw_polyline(ce_pass *pass, const ce_vec2 *points, size_t count,
                           const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(
        pass, "drawing a polyline",
        cei_polygon_add(pass, points, count, cei_shape_style_or_default(style), false));
}

ce_result ce_draw_polygon(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(
        pass, "drawing a polygon",
        cei_polygon_add(pass, points, count, cei_shape_style_or_default(style), true));
}
