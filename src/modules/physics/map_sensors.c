/* The sensors of one patch of a map, which share a body. One that an edit leaves as it was stays
 * the same collider, or whatever is in it would be reported to leave and to come in again. */
#include "map_terrain.h"

typedef struct twin_search {
    ce_body body;
    uint64_t user;
    cei_hull hull;
    cei_collider *found;
} twin_search;

static void find_twin(void *self, void *item) {
    twin_search *search = self;
    cei_collider *collider = item;
    if (collider->part.body.id != search->body.id || collider->part.user != search->user ||
        collider->fate != CEI_SENSOR_OLD)
        return;
    cei_hull hull;
    cei_collider_get_hull(collider, &hull);
    bool same = hull.count == search->hull.count;
    for (int i = 0; same && i < hull.count; i++)
        same = cpveql(hull.points[i], search->hull.points[i]);
    if (same) search->found = collider;
}

static ce_result provide(ce_physics *world, ce_body body, const ce_collider_desc *desc) {
    twin_search search = {.body = body, .user = desc->user};
    CE_TRY(cei_shape_to_hull(&desc->shape, &search.hull));
    cei_physics_query(world, cpBBNewForCircle(search.hull.points[0], 0), find_twin, &search);
    if (search.found) {
        search.found->fate = CEI_SENSOR_KEPT;
        return CE_OK;
    }
    ce_collider made;
    CE_TRY(ce_collider_create(world, body, desc, &made));
    ((cei_collider *)cei_physics_peek(world, CEI_COLLIDER, made.id))->fate = CEI_SENSOR_NEW;
    return CE_OK;
}

ce_result cei_map_sensor_add(ce_physics *world, const cei_map_shapes *list,
                             const cei_map_shape *shape, ce_physics_filter filter, ce_body *body) {
    if (!body->id) CE_TRY(ce_body_create(world, &(ce_body_desc){.type = CE_BODY_STATIC}, body));
    const ce_vec2 *points = list->points.items + shape->first_point;
    for (size_t i = 1; i < (shape->line ? shape->point_count : 2); i++) {
        const ce_collider_desc desc = {
            .shape = shape->line ? ce_physics_segment(points[i - 1], points[i], 0)
                                 : ce_physics_polygon(points, shape->point_count),
            .filter = filter,
            .sensor = true,
            .user = shape->traits.user};
        const ce_result result = provide(world, *body, &desc);
        if (result != CE_OK)
            return ce_fail(result, "the sensor at (%g, %g): %s", (double)points->x,
                           (double)points->y, ce_error_message());
    }
    return CE_OK;
}

void cei_map_sensors_finish(ce_physics *world, ce_body *body, bool succeeded) {
    const cei_body *found = cei_physics_peek(world, CEI_BODY, body->id);
    if (!found) return;
    for (const cpShape *shape = found->cp.shapeList; shape;) {
        cei_collider *collider = cei_collider_of(shape);
        shape = shape->next;
        const bool goes = collider->fate == (succeeded ? CEI_SENSOR_OLD : CEI_SENSOR_NEW);
        collider->fate = CEI_SENSOR_OLD;
        if (goes) ce_collider_destroy(world, collider->part.collider);
    }
    if (!found->cp.shapeList && ce_body_destroy(world, *body) == CE_OK) body->id = 0;
}
