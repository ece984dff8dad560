#include "world.h"

#include "geometry/shape.h"

ce_result ce_collider_create(ce_physics *world, ce_body body, const ce_collider_desc *desc,
                             ce_collider *collider) {
    if (collider) *collider = (ce_collider){0};
    CEI_EDIT(cei_body, owner, world, CEI_BODY, body);
    CEI_REQUIRE_AS(desc, "the collider's description");
    cei_hull hull;
    ce_physics_material material;
    CE_TRY(cei_shape_to_hull(&desc->shape, &hull));
    CE_TRY(cei_check_material(desc->material, &material));
    if (owner->type == CE_BODY_DYNAMIC && !desc->sensor && desc->shape.kind == CE_PHYSICS_SEGMENT) {
        CE_TRY(cei_check_range(hull.radius, 0.05, CE_PHYSICS_EXTENT,
                               "the radius of a segment on a dynamic body"));
    }
    CE_TRY(cei_physics_check_room(world, CEI_COLLIDER));
    if (desc->sensor && owner->type != CE_BODY_STATIC)
        CE_TRY(cei_tree_reserve(&world->trails, &world->allocator,
                                world->bodies.all.moving_sensors + 1));

    const cei_surface surface = {material, cei_filter(desc->filter), desc->sensor,
                                 desc->one_way && !desc->sensor,
                                 .user = desc->user ? desc->user : owner->user};
    cei_collider *made = NULL;
    CE_TRY(cei_colliders_add(&world->bodies, owner, &hull, &surface, &made));
    if (desc->shape.kind == CE_PHYSICS_BOX) {
        made->size = desc->shape.size;
        made->rotation = desc->shape.rotation;
    }
    if (collider) collider->id = made->handle;
    return CE_OK;
}

ce_result ce_collider_destroy(ce_physics *world, ce_collider collider) {
    if (!collider.id) return CE_OK;
    CEI_EDIT(cei_collider, found, world, CEI_COLLIDER, collider);
    cei_contacts_drop(&world->contacts, &world->space, cei_collider_slot(found));
    cei_colliders_remove(&world->bodies, found);
    return CE_OK;
}

bool ce_collider_exists(const ce_physics *world, ce_collider collider) {
    return cei_physics_peek(world, CEI_COLLIDER, collider.id);
}

static ce_physics_shape shape_of(const ce_physics *world, const cei_collider *collider,
                                 ce_vec2 *points) {
    cei_hull hull;
    cei_collider_get_own_hull(&world->bodies, collider, &hull);
    ce_physics_shape shape = {.radius = (float)hull.radius};
    if (collider->size.x > 0 || hull.count == 1) {
        shape.kind = collider->size.x > 0 ? CE_PHYSICS_BOX : CE_PHYSICS_CIRCLE;
        shape.position = cei_vec2(collider->centre);
        shape.rotation = collider->rotation;
        shape.size = collider->size;
    } else if (hull.count == 2) {
        shape =
            ce_physics_segment(cei_vec2(hull.points[0]), cei_vec2(hull.points[1]), shape.radius);
    } else {
        shape.kind = CE_PHYSICS_POLYGON;
        shape.points = points;
        shape.point_count = (size_t)hull.count;
        for (int i = 0; i < hull.count; i++) points[i] = cei_vec2(hull.points[i]);
    }
    return shape;
}

ce_result ce_collider_get_state(const ce_physics *world, ce_collider collider,
                                ce_collider_state *state) {
    CEI_REQUIRE_AS(state, "the place for the state");
    *state = (ce_collider_state){0};
    CEI_FIND(const cei_collider, found, world, CEI_COLLIDER, collider);
    const cei_surface *surface = &found->surface;
    const cei_xy size = cei_subtract(found->bounds.high, found->bounds.low);
    state->body.id = world->bodies.slots.items[found->body].handle;
    state->bounds = (ce_rect){(float)found->bounds.low.x, (float)found->bounds.low.y, (float)size.x,
                              (float)size.y};
    state->material = surface->material;
    state->desc = (ce_collider_desc){shape_of(world, found, state->points),
                                     &state->material,
                                     surface->filter,
                                     surface->sensor,
                                     surface->one_way,
                                     surface->user};
    return CE_OK;
}

ce_result ce_collider_set_material(ce_physics *world, ce_collider collider,
                                   const ce_physics_material *material) {
    CEI_SET(cei_collider, found, world, CEI_COLLIDER, collider);
    ce_physics_material checked;
    CEI_PHYSICS_TRY(world, cei_check_material(material, &checked));
    cei_collider_set_material(&world->bodies, found, checked);
    return CE_OK;
}

ce_result ce_collider_set_filter(ce_physics *world, ce_collider collider,
                                 ce_physics_filter filter) {
    CEI_SET(cei_collider, found, world, CEI_COLLIDER, collider);
    cei_collider_set_filter(&world->bodies, found, filter);
    return CE_OK;
}
