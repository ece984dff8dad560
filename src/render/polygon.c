/* Polygons and polylines, as triangles with a fringe that fades out over one pixel. */
#include "render/shape.h"
#include "render/triangulate.h"

#include <math.h>

/* A mitre this many times as long as the stroke is wide is cut short. */
#define LONGEST_MITRE 4.0f

typedef struct outline {
    ce_pass *pass;
    cei_draw draw;
    ce_shape_style style;
    float pixel; /* In the world. */
    cei_corner *corners;
    size_t count;
} outline;

/* A cut across a stroke. */
typedef struct station {
    ce_vec2 point, across;
    bool faded;
} station;

static ce_vertex vertex_at(const outline *shape, ce_vec2 point, ce_vec2 direction, float distance,
                           bool faded) {
    const ce_vec2 at = ce_vec2_add(point, ce_vec2_scale(direction, distance));
    ce_vertex vertex = {{at.x, at.y, 0}, .color = shape->style.color};
    if (faded) vertex.color.a = 0;
    return vertex;
}

/* Joins two rows of vertices with quads. */
static ce_result add_band(outline *shape, const ce_vertex *from, const ce_vertex *to,
                          size_t count) {
    void *room = NULL;
    CE_TRY(cei_pass_add_records(shape->pass, &shape->draw, 6 * (count - 1), &room));
    ce_vertex *next = room;
    for (size_t i = 0; i + 1 < count; i++) {
        *next++ = from[i], *next++ = from[i + 1], *next++ = to[i];
        *next++ = to[i], *next++ = from[i + 1], *next++ = to[i + 1];
    }
    return CE_OK;
}

static ce_vec2 point_at(const outline *shape, size_t index) {
    return shape->corners[index % shape->count].point;
}

static ce_vec2 direction_from(const outline *shape, size_t index) {
    return ce_vec2_normalize(ce_vec2_subtract(point_at(shape, index + 1), point_at(shape, index)));
}

/* Outwards, for a polygon that goes clockwise. */
static ce_vec2 normal_of(ce_vec2 direction) {
    return (ce_vec2){direction.y, -direction.x};
}

/* Reaches one unit from both edges, unless it returns false: it is then no longer than the limit.
 */
static bool find_mitre(ce_vec2 before, ce_vec2 after, ce_vec2 *mitre) {
    const ce_vec2 mean = ce_vec2_scale(ce_vec2_add(normal_of(before), normal_of(after)), 0.5f);
    const float square = mean.x * mean.x + mean.y * mean.y;
    const float least = 1 / (LONGEST_MITRE * LONGEST_MITRE);
    *mitre = ce_vec2_scale(mean, 1 / fmaxf(square, least));
    return square >= least;
}

static ce_result join_stations(outline *shape, station *last, station next) {
    const float core = fmaxf(shape->style.stroke - shape->pixel, 0) / 2;
    const float distances[4] = {-core - shape->pixel, -core, core, core + shape->pixel};
    ce_vertex rows[2][4];
    for (size_t i = 0; i < 4; i++) {
        const bool edge = i == 0 || i == 3;
        rows[0][i] = vertex_at(shape, last->point, last->across, distances[i], edge || last->faded);
        rows[1][i] = vertex_at(shape, next.point, next.across, distances[i], edge || next.faded);
    }
    *last = next;
    return add_band(shape, rows[0], rows[1], 4);
}

/* The station on the far side of the corner. */
static station leave_corner(const outline *shape, size_t index) {
    const ce_vec2 after = direction_from(shape, index);
    station leaving = {.point = point_at(shape, index)};
    if (!find_mitre(direction_from(shape, index + shape->count - 1), after, &leaving.across))
        leaving.across = normal_of(after);
    return leaving;
}

static ce_result round_corner(outline *shape, station *last, size_t index) {
    const ce_vec2 before = direction_from(shape, index - 1);
    station arriving = {.point = point_at(shape, index)};
    if (find_mitre(before, direction_from(shape, index), &arriving.across))
        return join_stations(shape, last, arriving);
    arriving.across = normal_of(before);
    CE_TRY(join_stations(shape, last, arriving));
    return join_stations(shape, last, leave_corner(shape, index));
}

/* Half a pixel before an end, or after it. */
static station near_end(const outline *shape, size_t index, ce_vec2 direction, float side,
                        bool faded) {
    return (station){
        ce_vec2_add(point_at(shape, index), ce_vec2_scale(direction, side * shape->pixel / 2)),
        normal_of(direction), faded};
}

static ce_result add_stroke(outline *shape, bool closed) {
    ce_shape_style *style = &shape->style;
    if (style->stroke == 0) style->stroke = 1;
    /* One that is thinner than a pixel is drawn a pixel wide, and fainter. */
    if (style->stroke < shape->pixel)
        style->color.a = (uint8_t)roundf((float)style->color.a * style->stroke / shape->pixel);
    if (closed) {
        station last = leave_corner(shape, 0);
        for (size_t i = 1; i <= shape->count; i++) CE_TRY(round_corner(shape, &last, i));
        return CE_OK;
    }
    const size_t end = shape->count - 1;
    station last = near_end(shape, 0, direction_from(shape, 0), -1, true);
    CE_TRY(join_stations(shape, &last, near_end(shape, 0, direction_from(shape, 0), 1, false)));
    for (size_t i = 1; i < end; i++) CE_TRY(round_corner(shape, &last, i));
    CE_TRY(join_stations(shape, &last,
                         near_end(shape, end, direction_from(shape, end - 1), -1, false)));
    return join_stations(shape, &last,
                         near_end(shape, end, direction_from(shape, end - 1), 1, true));
}

/* Where the fringe starts, and where it ends. */
static void find_fringe(const outline *shape, size_t index, ce_vertex row[2]) {
    ce_vec2 mitre;
    find_mitre(direction_from(shape, index + shape->count - 1), direction_from(shape, index),
               &mitre);
    row[0] = vertex_at(shape, point_at(shape, index), mitre, -shape->pixel / 2, false);
    row[1] = vertex_at(shape, point_at(shape, index), mitre, shape->pixel / 2, true);
}

/* Returns false if it has no area. */
static bool turn_clockwise(const outline *shape) {
    const ce_vec2 origin = point_at(shape, 0);
    double area = 0;
    for (size_t i = 1; i + 1 < shape->count; i++) {
        const ce_vec2 a = ce_vec2_subtract(point_at(shape, i), origin);
        const ce_vec2 b = ce_vec2_subtract(point_at(shape, i + 1), origin);
        area += (double)a.x * b.y - (double)a.y * b.x;
    }
    for (size_t i = 0; area < 0 && i < shape->count / 2; i++) {
        const cei_corner kept = shape->corners[i];
        shape->corners[i] = shape->corners[shape->count - 1 - i];
        shape->corners[shape->count - 1 - i] = kept;
    }
    return area != 0;
}

/* The inside is cut up after it has shrunk, or thin triangles would turn over and cover twice. */
static ce_result add_fill(outline *shape) {
    if (!turn_clockwise(shape)) return CE_OK;
    cei_corner *inner = shape->corners + shape->count;
    ce_vertex rows[2][2];
    find_fringe(shape, 0, rows[0]);
    for (size_t i = 0; i < shape->count; i++) {
        inner[i].point = (ce_vec2){rows[i % 2][0].position.x, rows[i % 2][0].position.y};
        find_fringe(shape, i + 1, rows[(i + 1) % 2]);
        CE_TRY(add_band(shape, rows[0], rows[1], 2));
    }
    cei_triangulation work = cei_triangulation_begin(inner, shape->count);
    for (uint16_t triangle[3]; cei_triangulation_next(&work, triangle);) {
        void *room = NULL;
        CE_TRY(cei_pass_add_records(shape->pass, &shape->draw, 3, &room));
        for (size_t i = 0; i < 3; i++)
            ((ce_vertex *)room)[i] =
                vertex_at(shape, inner[triangle[i]].point, (ce_vec2){0, 0}, 0, false);
    }
    return CE_OK;
}

static bool differ(ce_vec2 a, ce_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

/* Leaves out those that repeat, and keeps as much room again after them. */
static ce_result take_points(outline *shape, const ce_vec2 *points, size_t count, bool closed) {
    cei_recorder *recorder = shape->pass->recorder;
    CE_TRY(CE_RESERVE(recorder->table->allocator, &recorder->scratch,
                      2 * count * sizeof(cei_corner) / sizeof(uint64_t) + 1));
    shape->corners = (cei_corner *)recorder->scratch.items;
    shape->draw.y = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || differ(points[i], points[i - 1]))
            shape->corners[shape->count++].point = points[i];
        shape->draw.y = fmaxf(shape->draw.y, points[i].y);
    }
    if (closed && shape->count > 1 && !differ(points[0], points[count - 1])) shape->count--;
    return CE_OK;
}

static ce_result add_outline(ce_pass *pass, const ce_vec2 *points, size_t count,
                             const ce_shape_style *style, bool closed) {
    if (!points && count > 0) return ce_fail(CE_ERROR_ARGUMENT, "the points are NULL");
    if (count > CE_POINT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has %zu points, and the limit is %d", count,
                       CE_POINT_LIMIT);
    outline shape = {pass, .draw.state = {CE_BATCH_VERTICES, .stride = sizeof(ce_vertex)}};
    CE_TRY(cei_shape_style_resolve(pass, style, &shape.style, &shape.draw.state));
    float sum = 0;
    for (size_t i = 0; i < count; i++) sum += points[i].x + points[i].y;
    if (!cei_shape_is_finite(pass, &shape.style, sum)) return CE_OK;
    CE_TRY(take_points(&shape, points, count, closed));
    if (shape.count < 2) return CE_OK;

    const ce_vec2 moved = shape.style.moved;
    if (moved.x != 0 || moved.y != 0) {
        const ce_mat4 now = ce_mat4_identity();
        const ce_mat4 before = ce_mat4_translation((ce_vec3){-moved.x, -moved.y, 0});
        CE_TRY(cei_pass_keep_matrix(pass, &now, &before, &shape.draw.state.model));
    }
    /* A fringe that replaced what is under it would be a dark rim. */
    if (shape.style.blend != CE_BLEND_OPAQUE) shape.pixel = 1 / pass->setup->pixels_in_a_unit;
    if (closed && shape.style.stroke == 0) return add_fill(&shape);
    return add_stroke(&shape, closed && shape.count > 2);
}

ce_result ce_draw_polyline(ce_pass *pass, const ce_vec2 *points, size_t count,
                           const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a polyline",
                          add_outline(pass, points, count, style, false));
}

ce_result ce_draw_polygon(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a polygon", add_outline(pass, points, count, style, true));
}
