/* A body's mass, centre and moment are running sums, so that a collider costs the same however many
 * the body has. They are summed afresh often enough that rounding cannot pile up. */
#include "bodies.h"

static bool counts(const cei_body *body, const cei_collider *collider) {
    return body->type == CE_BODY_DYNAMIC && !collider->surface.sensor;
}

static cei_mass weigh(const cei_bodies *bodies, const cei_collider *collider, cei_hull *hull) {
    cei_collider_get_own_hull(bodies, collider, hull);
    return cei_hull_weigh(hull, collider->surface.material.density);
}

static void take_in(cei_body *body, cei_mass part) {
    const cei_xy old = body->solid.mass > 0 ? body->solid.centre : part.centre;
    body->solid = cei_mass_add(body->solid, part);
    body->reach += (float)cei_apart(old, body->solid.centre);
}

static void add(const cei_bodies *bodies, cei_body *body, const cei_collider *collider) {
    cei_hull hull;
    take_in(body, weigh(bodies, collider, &hull));
    body->reach = (float)cei_max(body->reach, cei_hull_reach(&hull, body->solid.centre));
    body->sweep_above = (float)cei_min(body->sweep_above, cei_min(collider->inner_radius / 2, 2));
}

static void settle(cei_body *body) {
    const cei_mass solid = body->solid;
    /* With nothing solid it turns as a small disc would. */
    const double spread = solid.mass > 0 ? solid.moment / solid.mass : 32;
    body->mass = body->given_mass > 0 ? body->given_mass : solid.mass > 0 ? solid.mass : 1;
    body->inverse_mass = 1 / body->mass;
    body->inverse_moment = body->fixed_rotation ? 0 : 1 / (body->mass * spread);
    body->local_centre = solid.centre;
    body->centre = cei_body_to_world(body, solid.centre);
}

void cei_body_weigh(const cei_bodies *bodies, cei_body *body, const cei_collider *without) {
    body->solid = (cei_mass){0};
    body->removals = 0;
    body->reach = 0;
    body->sweep_above = INFINITY;
    if (body->type != CE_BODY_DYNAMIC) return;
    for (CEI_EACH_COLLIDER(collider, bodies, body))
        if (collider != without && counts(body, collider)) add(bodies, body, collider);
    settle(body);
}

void cei_body_add_weight(const cei_bodies *bodies, cei_body *body, const cei_collider *collider) {
    if (!counts(body, collider)) return;
    add(bodies, body, collider);
    settle(body);
}

void cei_body_remove_weight(const cei_bodies *bodies, cei_body *body,
                            const cei_collider *collider) {
    if (!counts(body, collider)) return;
    cei_hull hull;
    const cei_mass part = weigh(bodies, collider, &hull), old = body->solid;
    const bool small = 2 * part.mass < old.mass;
    if (small) take_in(body, (cei_mass){-part.mass, part.centre, -part.moment});
    if (small && 2 * body->solid.moment > old.moment &&
        8 * ++body->removals < body->collider_count) {
        settle(body);
    } else {
        cei_body_weigh(bodies, body, collider);
    }
}
