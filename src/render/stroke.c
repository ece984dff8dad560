#include "render/outline.h"

#include <math.h>

/* A cut across a stroke. Each half points its own way at a corner that is cut short. */
typedef struct station {
    ce_vec2 point;
    ce_vec2 across[2]; /* For the half against the normal, and the half along it. */
    bool faded;
} station;

static float half_core(const cei_outline *shape) {
    return fmaxf(shape->style.stroke - shape->pixel, 0) / 2;
}

static ce_result join_stations(cei_outline *shape, station *last, station next) {
    const float core = half_core(shape);
    const float distances[4] = {-core - shape->pixel, -core, core, core + shape->pixel};
    ce_vertex rows[2][4];
    for (size_t i = 0; i < 4; i++) {
        const bool edge = i == 0 || i == 3;
        rows[0][i] = cei_outline_vertex(shape, last->point, last->across[i / 2], distances[i],
                                        edge || last->faded);
        rows[1][i] = cei_outline_vertex(shape, next.point, next.across[i / 2], distances[i],
                                        edge || next.faded);
    }
    *last = next;
    return cei_outline_add_band(shape, rows[0], rows[1], 4);
}

/* Gives the stations before and after a corner, and returns whether they differ. The inner sides
 * meet where they cross, unless an edge ends before that: the stroke then runs over itself. */
static bool find_corner(const cei_outline *shape, size_t index, station sides[2]) {
    const ce_vec2 edges[2] = {cei_outline_edge(shape, index + shape->count - 1),
                              cei_outline_edge(shape, index)};
    const ce_vec2 normals[2] = {cei_normal_of(edges[0]), cei_normal_of(edges[1])};
    const ce_vec2 mean = ce_vec2_lerp(normals[0], normals[1], 0.5f);
    const float square = cei_dot(mean, mean);
    const float reach = half_core(shape) + shape->pixel;
    const float shorter = fminf(cei_dot(edges[0], edges[0]), cei_dot(edges[1], edges[1]));
    const size_t inner = cei_dot(normals[0], edges[1]) > 0;
    bool mitred[2];
    mitred[inner] = square > 0 && reach * reach * (1 - square) <= shorter * square;
    mitred[!inner] = square * CEI_LONGEST_MITRE * CEI_LONGEST_MITRE >= 1;
    for (size_t i = 0; i < 2; i++) {
        sides[i] = (station){.point = cei_outline_point(shape, index)};
        for (size_t half = 0; half < 2; half++)
            sides[i].across[half] = mitred[half] ? ce_vec2_scale(mean, 1 / square) : normals[i];
    }
    return !mitred[0] || !mitred[1];
}

static ce_result pass_corner(cei_outline *shape, station *last, size_t index) {
    station sides[2];
    const bool differ = find_corner(shape, index, sides);
    CE_TRY(join_stations(shape, last, sides[0]));
    return differ ? join_stations(shape, last, sides[1]) : CE_OK;
}

/* Half a pixel before an end, or after it. */
static station near_end(const cei_outline *shape, size_t index, ce_vec2 edge, float side,
                        bool faded) {
    const ce_vec2 shift = ce_vec2_scale(ce_vec2_normalize(edge), side * shape->pixel / 2);
    return (station){ce_vec2_add(cei_outline_point(shape, index), shift),
                     {cei_normal_of(edge), cei_normal_of(edge)},
                     faded};
}

/* Wiggles that are far smaller than the stroke do not show, but would fold it over itself. */
static void smooth(cei_outline *shape) {
    const float stroke = shape->style.stroke;
    cei_corner *corners = shape->corners;
    size_t kept = 1;
    for (size_t i = 1; i + 1 < shape->count; i++) {
        const ce_vec2 step = ce_vec2_subtract(corners[i].point, corners[kept - 1].point);
        const ce_vec2 chord = ce_vec2_subtract(corners[i + 1].point, corners[kept - 1].point);
        const bool is_wiggle = cei_dot(step, step) < stroke * stroke / 4 &&
                               cei_dot(step, step) < cei_dot(chord, chord) &&
                               cei_dot(step, chord) >= 0 &&
                               fabsf(cei_dot(step, cei_normal_of(chord))) <= stroke / 8;
        if (!is_wiggle) corners[kept++] = corners[i];
    }
    corners[kept++] = corners[shape->count - 1];
    shape->count = kept;
}

ce_result cei_outline_stroke(cei_outline *shape, bool closed) {
    ce_shape_style *style = &shape->style;
    if (style->stroke == 0) style->stroke = 1;
    /* One that is thinner than a pixel is drawn a pixel wide, and fainter. */
    if (style->stroke < shape->pixel)
        style->color.a = (uint8_t)roundf((float)style->color.a * style->stroke / shape->pixel);
    smooth(shape);
    if (closed && shape->count > 2) {
        station first[2];
        find_corner(shape, 0, first);
        for (size_t i = 1; i <= shape->count; i++) CE_TRY(pass_corner(shape, &first[1], i));
        return CE_OK;
    }
    const size_t end = shape->count - 1;
    station last = near_end(shape, 0, cei_outline_edge(shape, 0), -1, true);
    CE_TRY(join_stations(shape, &last, near_end(shape, 0, cei_outline_edge(shape, 0), 1, false)));
    for (size_t i = 1; i < end; i++) CE_TRY(pass_corner(shape, &last, i));
    CE_TRY(join_stations(shape, &last,
                         near_end(shape, end, cei_outline_edge(shape, end - 1), -1, false)));
    return join_stations(shape, &last,
                         near_end(shape, end, cei_outline_edge(shape, end - 1), 1, true));
}
