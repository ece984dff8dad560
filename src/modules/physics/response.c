/* Decides whether a contact that Chipmunk has found counts, and how it acts. */
#include "character.h"
#include "terrain.h"

/* Slower than this, nothing bounces, so that things come to rest. */
static const double least_bounce_speed = 40;

static double depth_of(const cpArbiter *arbiter) {
    const cpVect apart = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    double depth = 0;
    for (int i = 0; i < arbiter->count; i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        depth = fmax(depth, -cpvdot(cpvadd(apart, cpvsub(point->r2, point->r1)), arbiter->n));
    }
    return depth;
}

static double closing_speed(cpArbiter *arbiter) {
    const struct cpContact *point = arbiter->contacts;
    return -normal_relative_velocity(arbiter->body_a, arbiter->body_b, point->r1, point->r2,
                                     arbiter->n);
}

static cei_verdict judge(ce_physics *world, cei_contact_view contact, bool touched) {
    const cei_verdict verdict =
        contact.own->edge ? cei_edge_mend_contact(world, contact) : CEI_CONTACT_ACTS;
    if (!contact.own->one_way || verdict != CEI_CONTACT_ACTS) return verdict;
    if (cei_view_normal(contact).y > -0.0999) return CEI_CONTACT_NONE;
    const double last_move = fmax(closing_speed(contact.arbiter), 0) * world->dt;
    const bool on_top = touched || depth_of(contact.arbiter) <= CEI_ONE_WAY_DEPTH + last_move;
    return on_top ? CEI_CONTACT_ACTS : CEI_CONTACT_NONE;
}

/* To a body, a character is a wall with no grip and a floor with some. What it stands on feels only
 * its weight: a wall there would hold a seesaw down. */
static bool meet_character(cei_contact_view contact) {
    const double down = cei_view_normal(contact).y;
    const cei_physics_character *character = contact.own->body->character;
    contact.arbiter->u = down < -0.7 ? contact.other->material.friction : 0;
    return !contact.other->one_way && (character->desc.top_down || down < character->least_up);
}

static void set_surface(cpArbiter *arbiter, const cei_collider *a, const cei_collider *b) {
    const double bounce = cpfmax(a->material.bounce, b->material.bounce);
    const double belt = a->material.surface_speed + b->material.surface_speed;
    if (bounce > 0 && closing_speed(arbiter) > least_bounce_speed) arbiter->e = bounce;
    if (belt != 0) arbiter->surface_vr = cpvmult(cpvperp(arbiter->n), -belt);
}

cpBool cei_physics_respond(cpArbiter *arbiter, cpSpace *space, void *self) {
    ce_physics *world = self;
    cei_collider *a = cei_collider_of(arbiter->a), *b = cei_collider_of(arbiter->b);
    const cei_contact_view from_a = {arbiter, a, b, true}, from_b = {arbiter, b, a, false};
    a->known = b->known = true;
    uint32_t touch = (uint32_t)(uintptr_t)arbiter->data;
    arbiter->data = NULL;
    /* Shapes that lie exactly in line can be given no normal. */
    if (!(cpvlengthsq(arbiter->n) > 0.5)) return false;
    if (a->body->character || b->body->character) {
        set_surface(arbiter, a, b);
        return meet_character(a->body->character ? from_a : from_b);
    }

    /* A touch that the last step kept is still where it was. */
    if (!touch || arbiter->stamp + 1 != space->stamp) touch = cei_touch_find(world, a, b);
    cei_verdict verdict = CEI_CONTACT_TOUCHES;
    if (!a->sensor && !b->sensor) {
        /* An edge goes first, as it may change the contact. */
        verdict = judge(world, b->edge ? from_b : from_a, touch);
        if (verdict == CEI_CONTACT_ACTS) verdict = judge(world, b->edge ? from_a : from_b, touch);
        if (verdict == CEI_CONTACT_NONE) return false;
        set_surface(arbiter, a, b);
    }
    cpVect point = cei_view_point(from_a, 0);
    if (arbiter->count > 1) point = cpvlerp(point, cei_view_point(from_a, 1), 0.5);
    touch =
        cei_touch_keep(world, touch, a, b, point, arbiter->n, touch ? 0 : closing_speed(arbiter));
    arbiter->data = (void *)(uintptr_t)touch;
    if (verdict == CEI_CONTACT_ACTS) cei_stacks_note(world, arbiter);
    return verdict == CEI_CONTACT_ACTS;
}
