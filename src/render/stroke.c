#include "render/outline.h"

/* A cut across a stroke. Each half points its own way at a corner that is cut short. */
typedef struct station {
    ce_vec2 point;
    ce_vec2 across[2]; /* For the half against the normal, and the half along it. */
    bool faded;
    float corners[4]; /* Their numbers, once it is kept. */
} station;

static float half_core(const cei_outline *shape) {
    return fmaxf(shape->stroke - shape->pixel, 0) / 2;
}

static ce_result keep_station(const cei_outline *shape, station *kept) {
    const float core = half_core(shape);
    const float distances[4] = {-core - shape->pixel, -core, core, core + shape->pixel};
    for (size_t i = 0; i < 4; i++)
        CE_TRY(cei_outline_keep(shape, kept->point, kept->across[i / 2], distances[i],
                                i == 0 || i == 3 || kept->faded, &kept->corners[i]));
    return CE_OK;
}

/* `last` has been kept. */
static ce_result join_stations(cei_outline *shape, station *last, station next) {
    CE_TRY(keep_station(shape, &next));
    for (size_t i = 0; i < 3; i++) {
        if ((i == 1 ? half_core(shape) : shape->pixel) > 0)
            CE_TRY(cei_corner_run_add(&shape->run, last->corners[i], last->corners[i + 1],
                                      next.corners[i], next.corners[i + 1]));
    }
    *last = next;
    return CE_OK;
}

/* Gives the stations before and after a corner, and returns whether they differ. The inner sides
 * meet where they cross, unless an edge ends before that: the stroke then runs over itself. */
static bool find_corner(const cei_outline *shape, size_t index, station sides[2]) {
    const ce_vec2 edges[2] = {cei_outline_edge(shape, index + shape->count - 1),
                              cei_outline_edge(shape, index)};
    const ce_vec2 normals[2] = {cei_normal_of(edges[0]), cei_normal_of(edges[1])};
    const ce_vec2 mean = ce_vec2_lerp(normals[0], normals[1], 0.5f);
    const float square = ce_vec2_dot(mean, mean);
    const float reach = half_core(shape) + shape->pixel;
    const float shorter = fminf(ce_vec2_dot(edges[0], edges[0]), ce_vec2_dot(edges[1], edges[1]));
    const size_t inner = ce_vec2_dot(normals[0], edges[1]) > 0;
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
                     faded,
                     {0}};
}

/* Wiggles that are far smaller than the stroke do not show, but would fold it over itself. */
static void smooth(cei_outline *shape) {
    const float stroke = shape->stroke;
    cei_corner *corners = shape->corners;
    size_t kept = 1;
    for (size_t i = 1; i + 1 < shape->count; i++) {
        const ce_vec2 step = ce_vec2_subtract(corners[i].point, corners[kept - 1].point);
        const ce_vec2 chord = ce_vec2_subtract(corners[i + 1].point, corners[kept - 1].point);
        const bool is_wiggle = ce_vec2_dot(step, step) < stroke * stroke / 4 &&
                               ce_vec2_dot(step, step) < ce_vec2_dot(chord, chord) &&
                               ce_vec2_dot(step, chord) >= 0 &&
                               fabsf(ce_vec2_dot(step, cei_normal_of(chord))) <= stroke / 8;
        if (!is_wiggle) corners[kept++] = corners[i];
    }
    corners[kept++] = corners[shape->count - 1];
    shape->count = kept;
}

ce_result cei_outline_stroke(cei_outline *shape, bool closed) {
    /* One that is thinner than a pixel is drawn a pixel wide, and fainter. */
    if (shape->stroke < shape->pixel) shape->ink = shape->stroke / shape->pixel;
    smooth(shape);
    if (closed && shape->count > 2) {
        station first[2];
        find_corner(shape, 0, first);
        CE_TRY(keep_station(shape, &first[1]));
        for (size_t i = 1; i <= shape->count; i++) CE_TRY(pass_corner(shape, &first[1], i));
        return CE_OK;
    }
    const size_t end = shape->count - 1;
    station last = near_end(shape, 0, cei_outline_edge(shape, 0), -1, true);
    CE_TRY(keep_station(shape, &last));
    CE_TRY(join_stations(shape, &last, near_end(shape, 0, cei_outline_edge(shape, 0), 1, false)));
    for (size_t i = 1; i < end; i++) CE_TRY(pass_corner(shape, &last, i));
    CE_TRY(join_stations(shape, &last,
                         near_end(shape, end, cei_outline_edge(shape, end - 1), -1, false)));
    return join_stations(shape, &last,
                         near_end(shape, end, cei_outline_edge(shape, end - 1), 1, true));
}
