#include "character.h"

cpShapeFilter cei_filter(ce_physics_filter filter) {
    return cpShapeFilterNew(filter.group, filter.categories ? filter.categories : 1,
                            ~filter.ignores);
}

/* Chipmunk works a polygon's area and moment out about the body's origin, and loses them to
 * rounding if that is far off. */
static void weigh_polygon(cpShape *shape, const cei_hull *hull, cpVect centre) {
    cei_hull near = *hull;
    cei_hull_move(&near, cpvneg(centre));
    shape->massInfo.area = cpAreaForPoly(near.count, near.points, near.radius);
    /* Its moment leaves the padding out, which is about that of a disc. */
    shape->massInfo.i =
        cpMomentForPoly(1, near.count, near.points, cpvzero, 0) + near.radius * near.radius / 2;
}

cei_collider *cei_collider_make(ce_physics *world, cei_body *body, const cei_hull *hull) {
    const size_t size = hull->count == 1   ? sizeof(cpCircleShape)
                        : hull->count == 2 ? sizeof(cpSegmentShape)
                                           : sizeof(cpPolyShape);
    cei_collider *collider = ce_allocate(&world->allocator, sizeof *collider + size);
    if (!collider) return NULL;
    void *shape = collider->shape = (cpShape *)(collider + 1);
    collider->body = body;
    collider->centre = cei_hull_centre(hull);
    collider->inner_radius = cei_hull_inner_radius(hull, collider->centre);
    if (hull->count == 1) {
        cpCircleShapeInit(shape, &body->cp, hull->radius, hull->points[0]);
    } else if (hull->count == 2) {
        cpSegmentShapeInit(shape, &body->cp, hull->points[0], hull->points[1], hull->radius);
    } else {
        cpPolyShapeInitRaw(shape, &body->cp, hull->count, hull->points, hull->radius);
        weigh_polygon(shape, hull, collider->centre);
    }
    collider->shape->userData = collider;
    return collider;
}

void cei_collider_set_material(cei_collider *collider, ce_physics_material material) {
    collider->material = material;
    collider->shape->u = sqrtf(material.friction); /* Chipmunk multiplies the two. */
}

void cei_collider_get_hull(const cei_collider *collider, cei_hull *hull) {
    const cei_physics_character *character = collider->body->character;
    if (character) {
        cei_character_get_hull(character, 0, hull);
    } else {
        cei_hull_of_shape(hull, collider->shape);
    }
}

cei_meeting cei_collider_find_nearest(const cei_collider *collider, cpVect point) {
    cei_hull hull;
    cei_collider_get_hull(collider, &hull);
    return cei_hull_distance(&(cei_hull){1, 0, {point}}, &hull);
}

static bool are_joined(const cpBody *a, const cpBody *b) {
    for (cpConstraint *joint = a->constraintList; joint; joint = cpConstraintNext(joint, (void *)a))
        if (!joint->collideBodies && (joint->a == b || joint->b == b)) return true;
    return false;
}

bool cei_colliders_meet(const cei_collider *a, const cei_collider *b) {
    return a->body != b->body && !cpShapeFilterReject(a->shape->filter, b->shape->filter) &&
           !are_joined(&a->body->cp, &b->body->cp);
}

static void wake_near(ce_physics *world, const cei_collider *collider) {
    cpBodyActivate(&collider->body->cp);
    cei_physics_wake_area(world, collider->shape->bb);
}

void cei_collider_add(ce_physics *world, cei_collider *collider) {
    cpSpaceAddShape(&world->space, collider->shape);
    world->sensor_count += collider->sensor;
    world->moving_sensor_count += collider->sensor && collider->body->type != CE_BODY_STATIC;
    if (collider->body->type == CE_BODY_STATIC) wake_near(world, collider);
}

void cei_collider_free(ce_physics *world, cei_collider *collider) {
    cpShapeDestroy(collider->shape);
    ce_free(&world->allocator, collider);
}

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
    if (desc->sensor && owner->type != CE_BODY_STATIC) CE_TRY(cei_crossings_reserve(world));
    CE_TRY(cei_physics_allocate(world, CEI_COLLIDER, 0, NULL));
    cei_collider *made = cei_collider_make(world, owner, &hull);
    if (!made) return CE_ERROR_MEMORY;

    made->part = (ce_physics_part){.collider = {cei_physics_add(world, CEI_COLLIDER, made)},
                                   .body = body,
                                   .user = desc->user ? desc->user : owner->user,
                                   .sensor = desc->sensor};
    made->one_way = desc->one_way && !desc->sensor;
    made->sensor = desc->sensor;
    made->shape->sensor = desc->sensor;
    made->shape->filter = cei_filter(desc->filter);
    cei_collider_set_material(made, material);
    cei_collider_add(world, made);
    cei_body_update_mass(owner);
    if (collider) *collider = made->part.collider;
    return CE_OK;
}

ce_result ce_collider_destroy(ce_physics *world, ce_collider collider) {
    if (!collider.id) return CE_OK;
    CEI_EDIT(cei_collider, found, world, CEI_COLLIDER, collider);
    cei_physics_remove(world, CEI_COLLIDER, collider.id);
    cei_body *body = found->body;
    cei_collider_remove(world, found);
    cei_body_update_mass(body);
    return CE_OK;
}

ce_result ce_collider_set_material(ce_physics *world, ce_collider collider,
                                   const ce_physics_material *material) {
    CEI_SET(cei_collider, found, world, CEI_COLLIDER, collider);
    ce_physics_material checked;
    CEI_PHYSICS_TRY(world, cei_check_material(material, &checked));
    cei_collider_set_material(found, checked);
    cei_body_update_mass(found->body);
    wake_near(world, found);
    return CE_OK;
}

ce_result ce_collider_set_filter(ce_physics *world, ce_collider collider,
                                 ce_physics_filter filter) {
    CEI_SET(cei_collider, found, world, CEI_COLLIDER, collider);
    found->shape->filter = cei_filter(filter);
    wake_near(world, found);
    return CE_OK;
}
