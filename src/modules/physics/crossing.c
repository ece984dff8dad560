/* Finds what has gone right through a sensor within a step, and what a sensor has gone through.
 * Chipmunk looks only at where things stand. */
#include "character.h"

/* The way that a quick sensor has come. The world's trees have only where it ended. */
typedef struct cei_trail {
    cei_leaf leaf;
    cei_collider *sensor;
} cei_trail;

typedef struct crossing {
    ce_physics *world;
    cei_collider *mover;
} crossing;

/* Two colliders that are not quick cannot get past each other. */
static bool is_quick(const cei_collider *collider) {
    return cpvlength(collider->body->shift) > collider->inner_radius;
}

static cpBB bounds_before(const cei_collider *collider) {
    return cpBBOffset(collider->shape->bb, cpvneg(collider->body->shift));
}

static void cross(void *self, void *item) {
    ce_physics *world = ((crossing *)self)->world;
    cei_collider *mover = ((crossing *)self)->mover, *other = item;
    if (!(mover->sensor || other->sensor) || !cei_colliders_meet(mover, other)) return;
    const uint32_t touch = cei_touch_find(world, mover, other);
    if (touch && world->touches.items[touch].step == world->step) return;

    /* One that has stopped inside is found by the next step, like any contact. */
    cei_hull own, hull;
    cei_collider_get_hull(mover, &own);
    cei_collider_get_hull(other, &hull);
    if (cei_hull_distance(&own, &hull).distance < -CEI_SKIN) return;

    /* It is made a little smaller, so that to brush past is not to cross. */
    const cpVect delta = cpvsub(mover->body->shift, cei_body_shift(world, other->body));
    cei_hull_shrink(&own, fmin(CEI_SKIN, mover->inner_radius / 2));
    cei_hull_move(&own, cpvneg(delta));
    cei_meeting hit;
    if (cei_hull_distance(&own, &hull).distance <= 0 || !cei_hull_sweep(&own, delta, &hull, &hit))
        return;
    const cpVect still_to_go = cpvmult(cei_body_shift(world, other->body), 1 - hit.fraction);
    cei_touch_keep(world, touch, mover, other, cpvsub(hit.point, still_to_go), cpvneg(hit.normal),
                   -cpvdot(delta, hit.normal) / world->dt);
}

static void cross_trail(void *self, void *item) {
    cross(self, ((cei_trail *)item)->sensor);
}

static void each_quick(ce_physics *world, void (*visit)(ce_physics *, cei_collider *)) {
    const cpArray *bodies = world->space.dynamicBodies;
    for (int i = 0; i < bodies->num; i++) {
        const cpBody *body = bodies->arr[i];
        for (const cpShape *shape = body->shapeList; shape; shape = shape->next)
            if (is_quick(cei_collider_of(shape))) visit(world, cei_collider_of(shape));
    }
}

static void lay_trail(ce_physics *world, cei_collider *collider) {
    if (!collider->sensor) return;
    cei_trail *trail = &world->trails.items[world->trails.count++];
    trail->sensor = collider;
    cei_tree_insert(&world->trail_tree, &trail->leaf,
                    cpBBMerge(collider->shape->bb, bounds_before(collider)));
}

static void sweep(ce_physics *world, cei_collider *collider) {
    crossing search = {world, collider};
    const cpBB start = bounds_before(collider);
    const cpVect shift = collider->body->shift;
    const double whole = 1;
    cei_tree_sweep(&world->trail_tree, start, shift, &whole, cross_trail, &search);
    /* A character has looked in the world's trees for itself. */
    if (!collider->body->character) cei_physics_sweep(world, start, shift, &whole, cross, &search);
}

ce_result cei_crossings_reserve(ce_physics *world) {
    return CE_RESERVE(&world->allocator, &world->trails, world->moving_sensor_count + 1);
}

void cei_crossings_find(ce_physics *world) {
    if (!world->sensor_count) return;
    world->trails.count = 0;
    world->trail_tree = (cei_tree){0};
    if (world->moving_sensor_count) each_quick(world, lay_trail);
    each_quick(world, sweep);
}
