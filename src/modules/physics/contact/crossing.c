#include "crossing.h"

typedef struct crossing {
    cei_contacts *contacts;
    const cei_space *space;
    cei_tree
        *trails; /* The ways that quick sensors have come. Other trees have where they ended. */
    cei_fixture mover;
} crossing;

static void cross(void *self, const cei_fixture *other) {
    const crossing *search = self;
    const cei_space *space = search->space;
    const cei_fixture *mover = &search->mover;
    if (!(mover->surface->sensor || other->surface->sensor) ||
        cei_are_joined(space, mover->body, other->body))
        return;
    const uint32_t pair = cei_contacts_find(search->contacts, mover->ref, other->ref);
    if (pair && search->contacts->pairs.items[pair].found) return;

    /* One that has stopped inside is found by the next step, like any contact. */
    cei_hull own, hull;
    cei_fixture_get_hull(space, mover, &own);
    cei_fixture_get_hull(space, other, &hull);
    if (cei_hull_distance(&own, &hull).distance < -CEI_SKIN) return;

    /* It is made a little smaller, so that to brush past is not to cross. */
    const cei_xy its_shift = cei_body_shift(space->steps, other->body);
    const cei_xy delta = cei_subtract(mover->body->shift, its_shift);
    cei_hull_shrink(&own, cei_min(CEI_SKIN, mover->collider->inner_radius / 2));
    cei_hull_move(&own, cei_negate(delta));
    cei_meeting hit;
    if (cei_hull_distance(&own, &hull).distance <= 0 || !cei_hull_sweep(&own, delta, &hull, &hit))
        return;
    cei_contacts_keep(search->contacts, mover, other,
                      cei_subtract(hit.point, cei_scale(its_shift, 1 - hit.fraction)),
                      cei_negate(hit.normal), -cei_dot(delta, hit.normal) / space->steps->dt);
}

static void cross_trail(void *self, uint32_t slot) {
    const cei_fixture sensor = cei_fixture_of(((crossing *)self)->space, slot);
    cross(self, &sensor);
}

/* Two colliders that are not quick cannot get past each other. */
static void each_quick(crossing *search, void (*visit)(crossing *)) {
    const cei_bodies *bodies = search->space->bodies;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        const cei_body *body = cei_awake_body(bodies, i);
        const cei_xy shift = cei_body_shift(search->space->steps, body);
        for (CEI_EACH_COLLIDER(collider, bodies, body)) {
            if (cei_length_squared(shift) <= collider->inner_radius * collider->inner_radius)
                continue;
            search->mover = cei_fixture_of(search->space, cei_collider_slot(collider));
            visit(search);
        }
    }
}

static void lay_trail(crossing *search) {
    const cei_fixture *mover = &search->mover;
    if (!mover->surface->sensor) return;
    const cei_bounds way =
        cei_bounds_stretch(mover->collider->bounds, cei_negate(mover->body->shift));
    cei_tree_insert(search->trails, cei_collider_slot(mover->collider), cei_tree_box_of(way),
                    cei_collider_sieve(mover->collider));
}

static void sweep(crossing *search) {
    static const double whole = 1;
    const cei_fixture *mover = &search->mover;
    const cei_xy shift = mover->body->shift;
    const cei_search way = {cei_bounds_move(mover->collider->bounds, cei_negate(shift)),
                            cei_collider_sieve(mover->collider), shift, &whole};
    cei_tree_search(search->trails, &way, cross_trail, search);
    /* A character has looked in the other trees for itself. */
    if (!mover->body->character) cei_space_search(search->space, &way, CEI_ALL, cross, search);
}

void cei_crossings_find(cei_contacts *contacts, const cei_space *space, cei_tree *trails) {
    if (!space->bodies->all.sensors && !space->terrains->sensor_count) return;
    crossing search = {contacts, space, .trails = trails};
    cei_tree_clear(trails);
    if (space->bodies->all.moving_sensors) each_quick(&search, lay_trail);
    each_quick(&search, sweep);
}
