#include "outlines.h"

#include <ce/physics/physics_outlines.h>

cei_bounds cei_bounds_of_shown(ce_rect area) {
    return cei_bounds_grow(
        (cei_bounds){{area.x, area.y}, {area.x + area.width, area.y + area.height}}, 64);
}

ce_vec2 cei_shown_point(const ce_physics_poses *poses, ce_physics_pose shown, cei_xy point) {
    const cei_xy arm = cei_subtract(point, cei_vector(poses->current.position));
    const cei_xy turn = cei_direction(shown.rotation - poses->current.rotation);
    return cei_vec2(cei_add(cei_vector(shown.position), cei_rotate(arm, turn)));
}

size_t cei_trace_hull(const cei_hull *hull, const ce_physics_poses *poses, ce_physics_pose shown,
                      ce_vec2 points[CEI_TRACE_LIMIT]) {
    size_t count = 0;
    for (int i = 0; i < hull->count; i++) {
        if (hull->radius <= 0) {
            points[count++] = cei_shown_point(poses, shown, hull->points[i]);
            continue;
        }
        const cei_xy from = hull->normals[(i + hull->count - 1) % hull->count];
        const cei_xy to = hull->normals[i];
        const double angle = cei_atan2(fabs(cei_cross(from, to)), cei_dot(from, to));
        for (int j = 0; j < CEI_ARC_POINTS; j++) {
            const cei_xy out = cei_rotate(from, cei_direction(angle * j / (CEI_ARC_POINTS - 1)));
            points[count++] = cei_shown_point(
                poses, shown, cei_add(hull->points[i], cei_scale(out, hull->radius)));
        }
    }
    return count;
}

typedef struct outline_search {
    const ce_physics *world;
    uint32_t categories;
    ce_outline_visitor visit;
    void *self;
    ce_result result;
} outline_search;

static ce_result visit_edge(const outline_search *search, const cei_fixture *fixture) {
    const cei_edge *edge = fixture->edge;
    const bool backwards = cei_cross(cei_subtract(edge->to, edge->from), edge->normal) > 0;
    const ce_vec2 ends[] = {cei_vec2(backwards ? edge->to : edge->from),
                            cei_vec2(backwards ? edge->from : edge->to)};
    const bool solid = fixture->surface->one_sided && !fixture->surface->one_way;
    return search->visit(
        search->self, &(ce_outline){ends, 2, .kind = solid ? CE_OUTLINE_BORDER : CE_OUTLINE_LINE});
}

static ce_result visit_collider(const outline_search *search, const cei_fixture *fixture) {
    const ce_physics_poses poses = cei_track_get(&search->world->steps, &fixture->body->track);
    cei_hull hull;
    cei_fixture_get_hull(&search->world->space, fixture, &hull);
    ce_vec2 now[CEI_TRACE_LIMIT], before[CEI_TRACE_LIMIT];
    ce_outline outline = {now, 1, CE_OUTLINE_CIRCLE, (float)hull.radius, before};
    if (hull.count == 1) {
        now[0] = cei_shown_point(&poses, poses.drawn, hull.points[0]);
        before[0] = cei_shown_point(&poses, poses.drawn_before, hull.points[0]);
    } else {
        outline.count = cei_trace_hull(&hull, &poses, poses.drawn, now);
        cei_trace_hull(&hull, &poses, poses.drawn_before, before);
        outline.kind = outline.count == 2 ? CE_OUTLINE_LINE : CE_OUTLINE_POLYGON;
        outline.radius = 0;
    }
    return search->visit(search->self, &outline);
}

static void visit_fixture(void *self, const cei_fixture *fixture) {
    outline_search *search = self;
    if (search->result != CE_OK || fixture->surface->sensor ||
        (search->categories && !(search->categories & fixture->surface->filter.categories)))
        return;
    search->result = fixture->edge ? visit_edge(search, fixture) : visit_collider(search, fixture);
}

static ce_result find(const ce_outlines *outlines, ce_rect area, ce_outline_visitor visit,
                      void *self) {
    const ce_physics *world = outlines->object;
    CEI_REQUIRE_AS(world, "the world");
    outline_search search = {world, outlines->bits, visit, self, CE_OK};
    cei_space_search(&world->space, &(cei_search){.bounds = cei_bounds_of_shown(area)}, CEI_ALL,
                     visit_fixture, &search);
    return search.result;
}

ce_outlines ce_physics_outlines(const ce_physics *world, uint32_t categories) {
    return (ce_outlines){find, world, .bits = categories};
}
