/* The pieces of a terrain: taking them from the game, and asking what is inside them. */
#include "terrain.h"

static bool same_point(ce_vec2 a, ce_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static ce_result check(const ce_terrain_piece *piece) {
    if (piece->point_count > CE_TERRAIN_POINT_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "it has %zu points, and the limit is %d", piece->point_count,
                       CE_TERRAIN_POINT_LIMIT);
    }
    if (piece->point_count) CEI_REQUIRE_AS(piece->points, "its array of points");
    for (size_t i = 0; i < piece->point_count; i++)
        CE_TRY(cei_check_vector(piece->points[i], CE_PHYSICS_EXTENT, "a point"));
    ce_physics_material material;
    return cei_check_material(piece->material, &material);
}

/* Winds a polygon clockwise. Returns whether it has any area. */
static bool wind(ce_vec2 *points, size_t count) {
    const cpVect origin = cei_vector(points[0]);
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += cpvcross(cpvsub(cei_vector(points[i - 1]), origin),
                         cpvsub(cei_vector(points[i]), origin));
    }
    for (size_t i = 0; area < 0 && i < count / 2; i++) {
        const ce_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
    return area != 0;
}

/* Returns whether anything is left of it. */
static bool copy(const ce_terrain_piece *given, ce_vec2 *points, cei_piece *piece) {
    *piece = (cei_piece){.points = points,
                         .filter = cei_filter(given->filter),
                         .user = given->user,
                         .line = given->line || given->point_count == 2,
                         .one_way = given->one_way};
    cei_check_material(given->material, &piece->material);
    for (size_t i = 0; i < given->point_count; i++) {
        if (!i || !same_point(given->points[i], given->points[i - 1]))
            points[piece->count++] = given->points[i];
    }
    if (piece->count < 2) return false;
    if (piece->line) return true;
    if (same_point(points[0], points[piece->count - 1])) piece->count--;
    return wind(points, piece->count);
}

ce_result cei_pieces_copy(const ce_allocator *allocator, const ce_terrain_piece *given,
                          size_t count, cei_terrain_pieces *pieces) {
    *pieces = (cei_terrain_pieces){0};
    if (!count) return CE_OK;
    CEI_REQUIRE_AS(given, "the array of pieces");
    if (count > CE_TERRAIN_PIECE_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "a terrain of %zu pieces is above the limit of %d", count,
                       CE_TERRAIN_PIECE_LIMIT);
    }
    size_t point_count = 0;
    for (size_t i = 0; i < count; i++) {
        const ce_result result = check(&given[i]);
        if (result != CE_OK) return ce_fail(result, "terrain piece %zu: %s", i, ce_error_message());
        point_count += given[i].point_count;
    }
    pieces->items =
        ce_allocate(allocator, count * sizeof(cei_piece) + point_count * sizeof(ce_vec2));
    if (!pieces->items) return CE_ERROR_MEMORY;
    ce_vec2 *points = (ce_vec2 *)(pieces->items + count);
    for (size_t i = 0; i < count; i++) {
        pieces->count += copy(&given[i], points, &pieces->items[pieces->count]);
        points += given[i].point_count;
    }
    return CE_OK;
}

cpBB cei_piece_bounds(const cei_piece *piece) {
    cpBB bounds = cpBBNewForCircle(cei_vector(piece->points[0]), 0);
    for (size_t i = 1; i < piece->count; i++)
        bounds = cpBBExpand(bounds, cei_vector(piece->points[i]));
    return bounds;
}

bool cei_materials_match(const ce_physics_material *a, const ce_physics_material *b) {
    return a->friction == b->friction && a->bounce == b->bounce &&
           a->surface_speed == b->surface_speed;
}

bool cei_pieces_are_alike(const cei_piece *a, const cei_piece *b) {
    return a->line == b->line && a->one_way == b->one_way && a->user == b->user &&
           cei_filters_match(a->filter, b->filter) &&
           cei_materials_match(&a->material, &b->material);
}

/* A point on the seam between two pieces is in exactly one of them. */
bool cei_piece_contains(const cei_piece *piece, cpVect point) {
    if (piece->line) return false;
    bool inside = false;
    cpVect from = cei_vector(piece->points[piece->count - 1]);
    for (size_t i = 0; i < piece->count; i++) {
        const cpVect to = cei_vector(piece->points[i]);
        const cpVect high = from.y < to.y ? from : to, low = from.y < to.y ? to : from;
        if (high.y <= point.y && point.y < low.y)
            inside ^= cpvcross(cpvsub(low, high), cpvsub(point, high)) > 0;
        from = to;
    }
    return inside;
}

typedef struct cover_search {
    cpVect point;
    cpShapeFilter filter;
    bool covered;
} cover_search;

static void test_cover(void *self, void *item) {
    cover_search *search = self;
    const cei_piece *piece = item;
    search->covered |= cei_piece_is_solid(piece) &&
                       !cpShapeFilterReject(piece->filter, search->filter) &&
                       cei_piece_contains(piece, search->point);
}

bool cei_terrain_covers(const ce_physics *world, cpVect point, cpShapeFilter filter) {
    cover_search search = {point, filter, false};
    cei_tree_query(&world->pieces, cpBBNewForCircle(point, 0), test_cover, &search);
    return search.covered;
}
