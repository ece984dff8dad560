#include "pieces.h"

#include "modules/physics/common/values.h"
#include "modules/physics/geometry/shape.h"

#include <string.h>

static bool same_point(ce_vec2 a, ce_vec2 b) {
    return cei_equal(cei_vector(a), cei_vector(b));
}

static bool is_line(const ce_terrain_piece *piece) {
    return piece->line || piece->point_count == 2;
}

static ce_result check(const ce_terrain_piece *piece) {
    if (piece->point_count > CE_TERRAIN_POINT_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "it has %zu points, and the limit is %d", piece->point_count,
                       CE_TERRAIN_POINT_LIMIT);
    }
    if (piece->point_count) CEI_REQUIRE_AS(piece->points, "its array of points");
    for (size_t i = 0; i < piece->point_count; i++)
        CE_TRY(cei_check_vector(piece->points[i], CE_PHYSICS_EXTENT, "a point"));
    return CE_OK;
}

/* Winds a polygon clockwise. Returns whether it has any area. */
static bool wind(ce_vec2 *points, size_t count) {
    const cei_xy origin = cei_vector(points[0]);
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += cei_cross(cei_subtract(cei_vector(points[i - 1]), origin),
                          cei_subtract(cei_vector(points[i]), origin));
    }
    for (size_t i = 0; area < 0 && i < count / 2; i++) {
        const ce_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
    return area != 0;
}

/* Leaves it with no points if nothing is left of it. */
static void clean(const ce_terrain_piece *given, ce_vec2 *points, cei_piece *piece) {
    uint32_t count = 0;
    for (size_t i = 0; i < given->point_count; i++) {
        if (!i || !same_point(given->points[i], given->points[i - 1]))
            points[count++] = given->points[i];
    }
    if (count < 2) return;
    if (!piece->line && same_point(points[0], points[count - 1])) count--;
    if (piece->line || wind(points, count)) piece->count = count;
}

static ce_result make_convex(ce_vec2 *points, cei_piece *piece) {
    const ce_physics_shape shape = ce_physics_polygon(points, piece->count);
    cei_hull hull;
    const ce_result result = cei_shape_to_hull(&shape, &hull);
    if (result != CE_OK) {
        return ce_fail(result, "the sensor at (%g, %g): %s", (double)points->x, (double)points->y,
                       ce_error_message());
    }
    piece->count = (uint32_t)hull.count;
    for (int i = 0; i < hull.count; i++) points[i] = cei_vec2(hull.points[i]);
    return CE_OK;
}

static ce_result add(cei_piece_set *set, const ce_terrain_piece *given, ce_vec2 *points) {
    cei_piece piece = {
        .surface = {.filter = cei_filter(given->filter),
                    .sensor = given->sensor,
                    .one_way = given->one_way && !given->sensor,
                    .one_sided = !is_line(given) && !given->one_way && !given->sensor,
                    .user = given->user},
        .points = points,
        .line = is_line(given)};
    CE_TRY(cei_check_material(given->material, &piece.surface.material));
    clean(given, points, &piece);
    if (!piece.count) return CE_OK;
    if (given->sensor && !piece.line) CE_TRY(make_convex(points, &piece));
    const cei_bounds bounds = cei_piece_bounds(&piece);
    set->bounds = cei_bounds_merge(set->bounds, bounds);
    set->catalog.boxes[set->catalog.count++] = cei_tree_box_of(bounds);
    set->items[set->count++] = piece;
    return CE_OK;
}

static ce_result blame(ce_result result, size_t index) {
    return result == CE_OK ? CE_OK
                           : ce_fail(result, "terrain piece %zu: %s", index, ce_error_message());
}

/* The boxes and then the points follow the pieces, in one block. */
static ce_result fill(const ce_allocator *allocator, cei_piece_set *set,
                      const ce_terrain_piece *given, size_t count) {
    set->users = 1;
    set->bounds = CEI_NOWHERE;
    set->catalog.boxes = (cei_tree_box *)(set->items + count);
    ce_vec2 *points = (ce_vec2 *)(set->catalog.boxes + count);
    for (size_t i = 0; i < count; points += given[i++].point_count)
        CE_TRY(blame(add(set, &given[i], points), i));
    return cei_catalog_finish(&set->catalog, allocator);
}

ce_result cei_piece_set_make(const ce_allocator *allocator, const ce_terrain_piece *given,
                             size_t count, cei_piece_set **set) {
    *set = NULL;
    if (!count) return CE_OK;
    CEI_REQUIRE_AS(given, "the array of pieces");
    if (count > CE_TERRAIN_PIECE_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "a terrain of %zu pieces is above the limit of %d", count,
                       CE_TERRAIN_PIECE_LIMIT);
    }
    uint64_t size = sizeof **set + count * (sizeof(cei_piece) + sizeof(cei_tree_box));
    for (size_t i = 0; i < count; i++) {
        CE_TRY(blame(check(&given[i]), i));
        size += given[i].point_count * sizeof(ce_vec2);
    }
    cei_piece_set *made = ce_allocate(allocator, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
    if (!made) return CE_ERROR_MEMORY;
    const ce_result result = fill(allocator, made, given, count);
    if (result == CE_OK && made->count) {
        *set = made;
    } else {
        cei_piece_set_release(allocator, made);
    }
    return result;
}

void cei_piece_set_release(const ce_allocator *allocator, cei_piece_set *set) {
    if (!set || --set->users) return;
    ce_free(allocator, set->catalog.tree.nodes.items);
    ce_free(allocator, set);
}

bool cei_pieces_are_alike(const cei_piece *a, const cei_piece *b) {
    return a->line == b->line && cei_surfaces_match(&a->surface, &b->surface);
}

bool cei_pieces_match(const cei_piece *a, const cei_piece *b) {
    return a->count == b->count && cei_pieces_are_alike(a, b) &&
           memcmp(a->points, b->points, a->count * sizeof *a->points) == 0;
}

bool cei_piece_sets_match(const cei_piece_set *a, const cei_piece_set *b) {
    if (!a || !b || a->count != b->count) return a == b;
    for (size_t i = 0; i < a->count; i++)
        if (!cei_pieces_match(&a->items[i], &b->items[i])) return false;
    return true;
}

typedef struct twin_search {
    const cei_piece_set *set;
    const cei_piece *piece;
    bool found;
} twin_search;

static void test_twin(void *self, uint32_t index) {
    twin_search *search = self;
    search->found |= cei_pieces_match(&search->set->items[index], search->piece);
}

bool cei_piece_set_has(const cei_piece_set *set, const cei_piece *piece) {
    twin_search twin = {set, piece, false};
    const cei_search search = {.bounds = cei_bounds_around(cei_vector(piece->points[0]), 0)};
    if (set) cei_catalog_search(&set->catalog, &search, test_twin, &twin);
    return twin.found;
}

cei_bounds cei_piece_bounds(const cei_piece *piece) {
    cei_bounds bounds = CEI_NOWHERE;
    for (size_t i = 0; i < piece->count; i++)
        bounds = cei_bounds_include(bounds, cei_vector(piece->points[i]));
    return bounds;
}

bool cei_piece_contains(const cei_piece *piece, cei_xy point) {
    if (piece->line) return false;
    bool inside = false;
    cei_xy from = cei_vector(piece->points[piece->count - 1]);
    for (size_t i = 0; i < piece->count; i++) {
        const cei_xy to = cei_vector(piece->points[i]);
        const cei_xy high = from.y < to.y ? from : to, low = from.y < to.y ? to : from;
        if (high.y <= point.y && point.y < low.y)
            inside ^= cei_cross(cei_subtract(low, high), cei_subtract(point, high)) > 0;
        from = to;
    }
    return inside;
}
