/* Takes things out of the space. For each one, Chipmunk's own calls search all its contacts, bodies
 * or constraints, so clearing a world would take quadratic time.
 *
 * Its arrays are numbered once between two steps, when it only adds to their ends. Its contacts are
 * searched once before a step, and until then what they point to stays in memory. */
#include "character.h"
#include "joint.h"

/* The first `*numbered` items know their places. */
static void take_from(cpArray *array, int *numbered, void *item, int *(*place_of)(void *item)) {
    for (; *numbered < array->num; ++*numbered) *place_of(array->arr[*numbered]) = *numbered;
    void *last = array->arr[ *numbered = --array->num];
    array->arr[*place_of(last) = *place_of(item)] = last;
}

static int *place_of_body(void *item) {
    return &((cei_body *)item)->place;
}

void cei_body_remove(ce_physics *world, cei_body *body) {
    if (body->type != CE_BODY_STATIC) {
        cpBodyActivate(&body->cp);
        take_from(world->space.dynamicBodies, &world->numbered_bodies, body, place_of_body);
    }
    if (body->known) {
        body->next_removed = world->removed_bodies;
        world->removed_bodies = body;
    } else {
        ce_free(&world->allocator, body);
    }
}

void cei_collider_remove(ce_physics *world, cei_collider *collider) {
    cei_characters_leave(world, collider);
    cpBodyActivate(&collider->body->cp);
    if (collider->body->type == CE_BODY_STATIC) cei_touches_wake(world, collider);
    cei_touches_end(world, collider);
    cpBodyRemoveShape(&collider->body->cp, collider->shape);
    cei_tree_remove(collider->tree, &collider->leaf);
    collider->tree = NULL;
    world->sensor_count -= collider->sensor;
    world->moving_sensor_count -= collider->sensor && collider->body->type != CE_BODY_STATIC;
    if (collider->known) {
        collider->body->known = true;
        collider->next_found = world->removed_colliders;
        world->removed_colliders = collider;
    } else {
        cei_collider_free(world, collider);
    }
}

static cei_part_place *record_of(const cpConstraint *part) {
    cei_joint *joint = part->userData;
    int index = 0;
    while (joint->parts[index] != part) index++;
    return &joint->places[index];
}

static int *place_of_part(void *item) {
    return &record_of(item)->place;
}

/* Makes `link`, in the list of `body`, point to `part`, which may be NULL. */
static void set_link(cpConstraint **link, const cpBody *body, cpConstraint *part) {
    *link = part;
    if (part) record_of(part)->links[part->b == body] = link;
}

void cei_part_add(ce_physics *world, cpConstraint *part) {
    cpSpaceAddConstraint(&world->space, part);
    set_link(&part->a->constraintList, part->a, part);
    set_link(&part->b->constraintList, part->b, part);
    set_link(&part->next_a, part->a, part->next_a);
    set_link(&part->next_b, part->b, part->next_b);
}

void cei_part_remove(ce_physics *world, cpConstraint *part) {
    cpConstraintActivateBodies(part);
    take_from(world->space.constraints, &world->numbered_parts, part, place_of_part);
    set_link(record_of(part)->links[0], part->a, part->next_a);
    set_link(record_of(part)->links[1], part->b, part->next_b);
}

static bool is_live(const cpArbiter *arbiter) {
    return cei_collider_of(arbiter->a)->tree && cei_collider_of(arbiter->b)->tree;
}

static cpBool keep_if_live(void *arbiter, void *space) {
    if (is_live(arbiter)) return cpTrue;
    cpArbiterUnthread(arbiter);
    cpArrayPush(((cpSpace *)space)->pooledArbiters, arbiter);
    return cpFalse;
}

void cei_removals_finish(ce_physics *world) {
    world->numbered_bodies = world->numbered_parts = 0;
    if (world->removed_colliders) {
        cpArray *arbiters = world->space.arbiters;
        int kept = 0;
        for (int i = 0; i < arbiters->num; i++)
            if (is_live(arbiters->arr[i])) arbiters->arr[kept++] = arbiters->arr[i];
        arbiters->num = kept;
        cpHashSetFilter(world->space.cachedArbiters, keep_if_live, &world->space);
    }
    while (world->removed_colliders) {
        cei_collider *collider = world->removed_colliders;
        world->removed_colliders = collider->next_found;
        cei_collider_free(world, collider);
    }
    while (world->removed_bodies) {
        cei_body *body = world->removed_bodies;
        world->removed_bodies = body->next_removed;
        ce_free(&world->allocator, body);
    }
}
