#include "world.h"

#include "geometry/shape.h"

/* A cast that starts no deeper than this in something only touches it. */
static const double touching = 0.01;

typedef struct search {
    const ce_physics *world;
    ce_physics_query query;
    cei_hull hull;

    /* A cast. */
    cei_xy delta;
    cei_meeting first;
    cei_fixture hit;

    /* An area. */
    ce_physics_part *parts;
    size_t capacity, count;
} search;

static bool wants(const search *asked, const cei_surface *surface) {
    const ce_physics_query *query = &asked->query;
    return (!surface->sensor || query->sensors) &&
           (!query->categories || (query->categories & surface->filter.categories));
}

static cei_search search_within(const search *asked, cei_bounds bounds) {
    return (cei_search){bounds, .sieve.filter.group = asked->query.group};
}

static void cast_against(void *self, const cei_fixture *fixture) {
    search *cast = self;
    if (!wants(cast, fixture->surface)) return;
    const bool one_sided = fixture->edge && fixture->surface->one_sided;
    cei_hull hull;
    cei_fixture_get_hull(&cast->world->space, fixture, &hull);
    cei_meeting hit = cei_hull_distance(&cast->hull, &hull);
    if (hit.distance < -touching) return;
    if (hit.distance > 0) {
        if (!cei_hull_sweep(&cast->hull, cast->delta, &hull, &hit)) return;
    } else {
        /* Starting on a bare line, it is on neither side of it. */
        if (one_sided) hit.normal = fixture->edge->normal;
        if (hull.count == 2 && hull.radius + cast->hull.radius == 0 && cast->hull.count == 1 &&
            !one_sided)
            return;
        if (!cei_goes_into(cast->delta, hit.normal)) return;
    }
    if (cast->hit.ref && hit.fraction >= cast->first.fraction) return;
    if (fixture->surface->one_way && hit.normal.y >= 0) return;
    if (one_sided && cei_dot(hit.normal, fixture->edge->normal) < -0.5) return;
    cast->first = hit;
    cast->hit = *fixture;
}

static ce_result cast_hull(search *cast, cei_xy start, ce_physics_hit *hit) {
    CEI_REQUIRE_AS(cast->world, "the world");
    CEI_REQUIRE_AS(hit, "the place for the hit");
    cast->first = (cei_meeting){.fraction = 1, .point = cei_add(start, cast->delta)};
    cei_search way = search_within(cast, cei_bounds_grow(cei_hull_bounds(&cast->hull), touching));
    way.delta = cast->delta;
    way.limit = &cast->first.fraction;
    cei_space_search(&cast->world->space, &way, CEI_ALL, cast_against, cast);
    *hit = (ce_physics_hit){.found = cast->hit.ref != 0,
                            .fraction = (float)cast->first.fraction,
                            .point = cei_vec2(cast->first.point),
                            .normal = cei_vec2(cast->first.normal)};
    if (hit->found) hit->part = cei_fixture_get_part(&cast->world->space, &cast->hit);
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
    cei_hull_of_circle(&cast.hull, cei_vector(from), 0);
    cast.delta = cei_subtract(cei_vector(to), cei_vector(from));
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

static void test_collider(void *self, const cei_fixture *fixture) {
    search *area = self;
    if (fixture->edge || !wants(area, fixture->surface)) return;
    cei_hull hull;
    cei_fixture_get_hull(&area->world->space, fixture, &hull);
    if (cei_hull_distance(&area->hull, &hull).distance <= 0)
        add_part(area, cei_fixture_get_part(&area->world->space, fixture));
}

static void test_piece(void *self, const cei_terrain *terrain, const cei_piece *piece) {
    search *area = self;
    if (!wants(area, &piece->surface)) return;
    bool overlaps = cei_piece_contains(piece, cei_hull_centre(&area->hull));
    for (size_t i = 0; !overlaps && i < piece->count - piece->line; i++) {
        const cei_xy to = cei_vector(piece->points[(i + 1) % piece->count]);
        cei_hull side;
        cei_hull_of_segment(&side, cei_vector(piece->points[i]), to, 0);
        overlaps = cei_hull_distance(&area->hull, &side).distance < 0;
    }
    if (!overlaps) return;
    add_part(area, (ce_physics_part){.terrain = {terrain->handle},
                                     .user = piece->surface.user,
                                     .sensor = piece->surface.sensor});
}

static ce_result find(search *area, ce_physics_part *parts, size_t capacity, size_t *count) {
    CEI_REQUIRE_AS(area->world, "the world");
    CE_TRY(cei_check_list(parts, capacity, count));
    area->parts = parts;
    area->capacity = capacity;
    const cei_search within = search_within(area, cei_hull_bounds(&area->hull));
    cei_space_search(&area->world->space, &within, CEI_ALL, test_collider, area);
    cei_terrains_search_pieces(&area->world->terrains, &within, test_piece, area);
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
    cei_hull_of_circle(&area.hull, cei_vector(point), 0);
    return find(&area, parts, capacity, count);
}
