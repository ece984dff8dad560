#include "bodies.h"

#include "base/memory.h"
#include "modules/physics/common/values.h"
#include "modules/physics/geometry/manifold.h"

ce_result cei_bodies_start(cei_bodies *bodies, const ce_allocator *allocator, cei_xy gravity) {
    bodies->allocator = allocator;
    bodies->all.gravity = gravity;
    cei_body *ground = NULL;
    CE_TRY(cei_bodies_add(bodies, &(ce_body_desc){.type = CE_BODY_STATIC}, &ground));
    CE_TRY(cei_slot_reserve(&bodies->colliders.table, allocator, sizeof(cei_collider)));
    cei_slot_add(&bodies->colliders.table);
    return CE_OK;
}

void cei_bodies_free(cei_bodies *bodies) {
    void *blocks[] = {bodies->slots.items,       bodies->colliders.items,    bodies->corners.items,
                      bodies->still.nodes.items, bodies->moving.nodes.items, bodies->awake.items,
                      bodies->moved.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(bodies->allocator, blocks[i]);
}

static ce_result copy_all_but_slots(cei_bodies *to, const cei_bodies *from) {
    to->all = from->all;
    CE_TRY(cei_tree_copy(&to->still, &from->still, to->allocator));
    CE_TRY(cei_tree_copy(&to->moving, &from->moving, to->allocator));
    CE_TRY(CEI_COPY(to->allocator, &to->awake, &from->awake));
    return CEI_COPY(to->allocator, &to->moved, &from->moved);
}

ce_result cei_bodies_save(const cei_bodies *bodies, cei_bodies *copy) {
    CE_TRY(cei_slot_save(&copy->slots.table, &bodies->slots.table, copy->allocator));
    CE_TRY(cei_slot_save(&copy->colliders.table, &bodies->colliders.table, copy->allocator));
    CE_TRY(cei_slot_save(&copy->corners.table, &bodies->corners.table, copy->allocator));
    return copy_all_but_slots(copy, bodies);
}

void cei_bodies_restore(cei_bodies *bodies, const cei_bodies *copy) {
    cei_slot_restore(&bodies->slots.table, &copy->slots.table);
    cei_slot_restore(&bodies->colliders.table, &copy->colliders.table);
    cei_slot_restore(&bodies->corners.table, &copy->corners.table);
    copy_all_but_slots(bodies, copy); /* No array ever shrinks, so this needs no memory. */
}

static void add_to_awake(cei_bodies *bodies, cei_body *body) {
    bodies->awake.items[bodies->awake.count++] = cei_body_slot(body);
    body->place = (uint32_t)bodies->awake.count;
    body->rest_seconds = 0;
    body->unsettled = true;
}

ce_result cei_bodies_add(cei_bodies *bodies, const ce_body_desc *desc, cei_body **body) {
    CE_TRY(cei_slot_reserve(&bodies->slots.table, bodies->allocator, sizeof(cei_body)));
    CE_TRY(CE_RESERVE(bodies->allocator, &bodies->awake, bodies->slots.count + 1));
    const bool dynamic = desc->type == CE_BODY_DYNAMIC;
    const float gravity_scale = desc->gravity_scale != 0 ? desc->gravity_scale : 1;
    cei_body *made = *body = &bodies->slots.items[cei_slot_add(&bodies->slots.table)];
    *made = (cei_body){.handle = made->handle,
                       .turn = {1, 0},
                       .velocity = cei_vector(desc->velocity),
                       .spin = dynamic && desc->fixed_rotation ? 0 : desc->spin,
                       .type = desc->type,
                       .gravity_scale = dynamic && !desc->no_gravity ? gravity_scale : 0,
                       .damping = dynamic ? desc->damping : 0,
                       .spin_damping = dynamic ? desc->spin_damping : 0,
                       .fixed_rotation = dynamic && desc->fixed_rotation,
                       .fast = dynamic && desc->fast,
                       .given_mass = desc->mass,
                       .user = desc->user};
    cei_body_place(made, cei_vector(desc->position), desc->rotation);
    cei_track_place(&made->track, (ce_physics_pose){desc->position, desc->rotation});
    cei_body_weigh(bodies, made, NULL);
    if (desc->type != CE_BODY_STATIC) add_to_awake(bodies, made);
    return CE_OK;
}

void cei_bodies_remove(cei_bodies *bodies, cei_body *body) {
    cei_bodies_wake(bodies, body);
    while (body->first_collider) cei_colliders_remove(bodies, cei_first_collider(bodies, body));
    if (body->place) {
        cei_body *last = cei_awake_body(bodies, --bodies->awake.count);
        bodies->awake.items[body->place - 1] = cei_body_slot(last);
        last->place = body->place;
    }
    cei_slot_remove(&bodies->slots.table, cei_body_slot(body));
}

void cei_bodies_wake(cei_bodies *bodies, cei_body *body) {
    body->rest_seconds = 0;
    body->unsettled = body->type != CE_BODY_STATIC;
    for (; cei_body_is_asleep(body); body = &bodies->slots.items[body->island]) {
        add_to_awake(bodies, body);
        body->roused = bodies->all.any_roused = true;
        bodies->all.asleep--;
    }
}

void cei_bodies_wake_all(cei_bodies *bodies) {
    for (uint32_t i = 1; i < bodies->slots.count; i++)
        if (CEI_SLOT_IS_LIVE(&bodies->slots, i)) cei_bodies_wake(bodies, &bodies->slots.items[i]);
}

typedef struct disturbance {
    cei_bodies *bodies;
    cei_bounds near;
} disturbance;

static void disturb(void *self, uint32_t slot) {
    const disturbance *change = self;
    cei_collider *collider = &change->bodies->colliders.items[slot];
    cei_collider_mark_moved(change->bodies, collider);
    if (cei_bounds_overlap(collider->bounds, change->near))
        cei_bodies_wake(change->bodies, &change->bodies->slots.items[collider->body]);
}

void cei_bodies_disturb(cei_bodies *bodies, cei_bounds bounds, cei_sieve sieve) {
    disturbance change = {bodies, cei_bounds_grow(bounds, CEI_MARGIN)};
    cei_tree_search(&bodies->moving, &(cei_search){change.near, .sieve = sieve}, disturb, &change);
}

void cei_bodies_put_to_sleep(cei_bodies *bodies) {
    size_t kept = 0;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        cei_body *body = cei_awake_body(bodies, i);
        if (!body->island) {
            bodies->awake.items[kept++] = cei_body_slot(body);
            body->place = (uint32_t)kept;
            continue;
        }
        /* A leader comes before its island, and starts as a ring of one. */
        cei_body *leader = &bodies->slots.items[body->island];
        body->island = leader->island;
        leader->island = cei_body_slot(body);
        body->place = 0;
        body->velocity = body->shift = CEI_ZERO;
        body->spin = body->swing = 0;
        bodies->all.asleep++;
    }
    bodies->awake.count = kept;
}

void cei_bodies_push(cei_bodies *bodies, cei_body *body, cei_xy impulse, cei_xy arm, double twist) {
    if (body->type != CE_BODY_DYNAMIC) return;
    cei_bodies_wake(bodies, body);
    body->velocity = cei_add(body->velocity, cei_scale(impulse, body->inverse_mass));
    body->spin += (cei_cross(arm, impulse) + twist) * body->inverse_moment;
    cei_body_limit_speed(body);
}

void cei_body_place(cei_body *body, cei_xy centre, double angle) {
    if (angle != body->angle) body->turn = cei_direction(angle);
    body->angle = angle;
    body->centre = centre;
    body->origin = cei_subtract(centre, cei_rotate(body->local_centre, body->turn));
}

void cei_body_limit_speed(cei_body *body) {
    body->velocity = cei_limit_xy(body->velocity, CE_PHYSICS_SPEED_LIMIT);
    body->spin = cei_limit(body->spin, CEI_SPIN_LIMIT);
}
