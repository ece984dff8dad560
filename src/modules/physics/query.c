#include "terrain.h"

/* A cast that starts no deeper than this in something only touches it. */
static const double touching = 0.01;

typedef struct search {
    const ce_physics *world;
    ce_physics_query query;
    cei_hull hull;

    /* A cast. */
    cpVect delta;
    cei_meeting first;
    const cei_collider *hit;

    /* An area. */
    ce_physics_part *parts;
    size_t capacity, count;
} search;

static bool wants(const search *asked, cpShapeFilter filter, bool sensor) {
    const ce_physics_query *query = &asked->query;
    return (!sensor || query->sensors) && (!query->group || query->group != filter.group) &&
           (!query->categories || (query->categories & filter.categories));
}

static void cast_against(void *self, void *item) {
    search *cast = self;
    const cei_collider *collider = item;
    if (!wants(cast, collider->shape->filter, collider->sensor)) return;
    cei_hull hull;
    cei_collider_get_hull(collider, &hull);
    cei_meeting hit = cei_hull_distance(&cast->hull, &hull);
    if (hit.distance < -touching) return;
    if (hit.distance > 0) {
        if (!cei_hull_sweep(&cast->hull, cast->delta, &hull, &hit)) return;
    } else {
        /* Starting on a bare line, it is on neither side of it. */
        if (collider->one_sided) hit.normal = cei_edge_normal(collider);
        if (hull.count == 2 && hull.radius + cast->hull.radius == 0 && cast->hull.count == 1 &&
            !collider->one_sided)
            return;
        if (!cei_goes_into(cast->delta, hit.normal)) return;
    }
    if (cast->hit && hit.fraction >= cast->first.fraction) return;
    if (collider->one_way && hit.normal.y >= 0) return;
    if (collider->one_sided && cpvdot(hit.normal, cei_edge_normal(collider)) < -0.5) return;
    cast->first = hit;
    cast->hit = collider;
}

static ce_result cast_hull(search *cast, cpVect start, ce_physics_hit *hit) {
    CEI_REQUIRE_AS(cast->world, "the world");
    CEI_REQUIRE_AS(hit, "the place for the hit");
    cast->first = (cei_meeting){.fraction = 1, .point = cpvadd(start, cast->delta)};
    const cpBB bounds = cei_bounds_grow(cei_hull_bounds(&cast->hull), touching);
    cei_physics_sweep(cast->world, bounds, cast->delta, &cast->first.fraction, cast_against, cast);
    *hit = (ce_physics_hit){.found = cast->hit != NULL,
                            .fraction = (float)cast->first.fraction,
                            .point = cei_vec2(cast->first.point),
                            .normal = cei_vec2(cast->first.normal)};
    if (cast->hit) hit->part = cast->hit->part;
    return CE_OK;
}

static search search_of(const ce_physics *world, const ce_physics_query *query) {
    return (search){.world = world, .query = query ? *query : (ce_physics_query){0}};
}

ce_result ce_physics_cast_ray(const ce_physics *world, ce_vec2 from, ce_vec2 to,
                              const ce_physics_query *query, ce_physics_hit *hit) {
    if (hit) *hit = (ce_physics_hit){0};
    CE_TRY(cei_check_vector(from, CE_PHYSICS_EXTENT, "the ray's start"));
    CE_TRY(cei_check_vector(to, CE_PHYSICS_EXTENT, "the ray's end"));
    search cast = search_of(world, query);
    cast.hull = (cei_hull){1, 0, {cei_vector(from)}};
    cast.delta = cpvsub(cei_vector(to), cei_vector(from));
    return cast_hull(&cast, cei_vector(from), hit);
}

ce_result ce_physics_cast_shape(const ce_physics *world, const ce_physics_shape *shape,
                                ce_vec2 displacement, const ce_physics_query *query,
                                ce_physics_hit *hit) {
    if (hit) *hit = (ce_physics_hit){0};
    search cast = search_of(world, query);
    CE_TRY(cei_shape_to_hull(shape, &cast.hull));
    CE_TRY(cei_check_vector(displacement, 2 * CE_PHYSICS_EXTENT, "the displacement"));
    cast.delta = cei_vector(displacement);
    return cast_hull(&cast, cei_vector(shape->position), hit);
}

static void add_part(search *area, ce_physics_part part) {
    if (area->count < area->capacity) area->parts[area->count] = part;
    area->count++;
}

static void test_collider(void *self, void *item) {
    search *area = self;
    const cei_collider *collider = item;
    if (collider->edge || !wants(area, collider->shape->filter, collider->sensor)) return;
    cei_hull hull;
    cei_collider_get_hull(collider, &hull);
    if (cei_hull_distance(&area->hull, &hull).distance <= 0) add_part(area, collider->part);
}

static void test_piece(void *self, void *item) {
    search *area = self;
    const cei_piece *piece = item;
    if (!wants(area, piece->filter, false)) return;
    bool overlaps = cei_piece_contains(piece, cei_hull_centre(&area->hull));
    for (size_t i = 0; !overlaps && i < piece->count - piece->line; i++) {
        const cpVect to = cei_vector(piece->points[(i + 1) % piece->count]);
        const cei_hull side = {2, 0, {cei_vector(piece->points[i]), to}};
        overlaps = cei_hull_distance(&area->hull, &side).distance < 0;
    }
    if (overlaps)
        add_part(area, (ce_physics_part){.terrain = piece->terrain->handle, .user = piece->user});
}

static ce_result find(search *area, ce_physics_part *parts, size_t capacity, size_t *count) {
    CEI_REQUIRE_AS(area->world, "the world");
    CEI_REQUIRE_AS(count, "the place for the count");
    if (capacity) CEI_REQUIRE_AS(parts, "the array for the parts");
    area->parts = parts;
    area->capacity = capacity;
    const cpBB bounds = cei_hull_bounds(&area->hull);
    cei_physics_query(area->world, bounds, test_collider, area);
    cei_tree_query(&area->world->pieces, bounds, test_piece, area);
    *count = area->count;
    return CE_OK;
}

ce_result ce_physics_find_in(const ce_physics *world, const ce_physics_shape *shape,
                             const ce_physics_query *query, ce_physics_part *parts, size_t capacity,
                             size_t *count) {
    if (count) *count = 0;
    search area = search_of(world, query);
    CE_TRY(cei_shape_to_hull(shape, &area.hull));
    return find(&area, parts, capacity, count);
}

ce_result ce_physics_find_at(const ce_physics *world, ce_vec2 point, const ce_physics_query *query,
                             ce_physics_part *parts, size_t capacity, size_t *count) {
    if (count) *count = 0;
    CE_TRY(cei_check_vector(point, CE_PHYSICS_EXTENT, "the point"));
    search area = search_of(world, query);
    area.hull = (cei_hull){1, 0, {cei_vector(point)}};
    return find(&area, parts, capacity, count);
}
