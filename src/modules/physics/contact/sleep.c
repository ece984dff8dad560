/* An island is the bodies that contacts and joints tie together. None is kept while they are awake:
 * they are found afresh, and only when some body has rested for long enough. */
#include "contacts.h"

static const double resting_speed = 1.5, resting_seconds = 0.5, seconds_between_looks = 0.05;

/* Returns whether any is ready to sleep. */
static bool time_rest(const cei_space *space) {
    const double dt = space->steps->dt;
    bool any = false;
    for (size_t i = 0; i < space->bodies->awake.count; i++) {
        cei_body *body = cei_awake_body(space->bodies, i);
        if (body->type != CE_BODY_DYNAMIC) continue;
        const double spread = body->fixed_rotation ? 0 : body->inverse_mass / body->inverse_moment;
        /* Being pushed out of an overlap moves it, and leaves it no velocity. */
        const bool rests = cei_length_squared(body->velocity) + body->spin * body->spin * spread <
                               resting_speed * resting_speed &&
                           cei_near(body->shift, CEI_ZERO, resting_speed * dt);
        body->rest_seconds = rests ? body->rest_seconds + (float)dt : 0;
        any |= body->rest_seconds >= resting_seconds;
    }
    return any;
}

static cei_body *leader_of(cei_body *all, cei_body *body) {
    while (&all[body->island] != body) body = &all[body->island = all[body->island].island];
    return body;
}

static void tie(cei_body *all, const uint32_t slots[2]) {
    cei_body *a = &all[slots[0]], *b = &all[slots[1]];
    if (!a->place || !b->place) return;
    if (a->type != b->type) {
        if (cei_body_is_driven(a) || cei_body_is_driven(b)) a->rest_seconds = b->rest_seconds = 0;
        return;
    }
    a = leader_of(all, a);
    b = leader_of(all, b);
    a->island = b->island = a->place < b->place ? a->island : b->island;
}

void cei_islands_rest(const cei_contacts *contacts, const cei_space *space) {
    const uint64_t period = (uint64_t)(seconds_between_looks / space->steps->dt) + 1;
    if (!time_rest(space) || space->steps->step % period != 0) return;
    cei_bodies *bodies = space->bodies;
    cei_body *all = bodies->slots.items;
    const size_t count = bodies->awake.count;
    for (size_t i = 0; i < count; i++) cei_awake_body(bodies, i)->island = bodies->awake.items[i];
    for (size_t i = 0; i < contacts->acting.count; i++)
        tie(all, contacts->pairs.items[contacts->acting.items[i].pair].bodies);
    for (size_t i = 1; i < space->joints->slots.count; i++)
        tie(all, space->joints->slots.items[i].bodies);

    /* An island has rested for as long as the most restless of its bodies. */
    for (size_t i = 0; i < count; i++) {
        cei_body *body = cei_awake_body(bodies, i), *leader = leader_of(all, body);
        body->island = leader->island;
        if (body->rest_seconds < leader->rest_seconds) leader->rest_seconds = body->rest_seconds;
    }
    for (size_t i = 0; i < count; i++) {
        cei_body *body = cei_awake_body(bodies, i);
        if (all[body->island].rest_seconds < resting_seconds) body->island = 0;
    }
    cei_bodies_put_to_sleep(bodies);
}
