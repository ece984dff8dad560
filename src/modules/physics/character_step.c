/* The characters' part of a step, and their contacts. */
#include "character.h"

/* A solid thing this near counts as touched. */
static const double touch_distance = 4 * CEI_PLAY;

static cei_physics_character *character_at(const ce_physics *world, size_t index) {
    return world->tables[CEI_CHARACTER].items[index].item;
}

void cei_characters_leave(ce_physics *world, const cei_collider *collider) {
    if (collider->trodden_step != world->step || !world->step) return;
    for (size_t i = 0; i < world->tables[CEI_CHARACTER].count; i++) {
        cei_physics_character *character = character_at(world, i);
        if (character && character->ground == collider) character->ground = NULL;
    }
}

void cei_characters_begin_update(ce_physics *world) {
    for (size_t i = 0; i < world->tables[CEI_CHARACTER].count; i++) {
        cei_physics_character *character = character_at(world, i);
        if (!character) continue;
        character->moved = character->carried = cpvzero;
        character->landing_speed = 0;
        character->hit_ceiling = false;
    }
}

static void take_foothold(cei_physics_character *character) {
    character->body.cp.v = cpvzero;
    if (!character->ground) return;
    cei_body *body = character->ground->body;
    character->ground->trodden_step = character->world->step;
    character->foothold = cei_collider_find_nearest(character->ground, character->feet).point;
    character->local_foothold = cpBodyWorldToLocal(&body->cp, character->foothold);
    character->body.cp.v = cei_character_get_ground_velocity(character);
    cei_body_limit_speed(&character->body);
}

static void weigh_on_ground(const cei_physics_character *character) {
    cei_body *body = character->ground->body;
    if (body->type != CE_BODY_DYNAMIC || character->desc.mass == 0) return;

    /* It has no inertia to add, so all its weight would fling a light body. */
    const double mass = fmin(character->desc.mass, 2 * body->cp.m);
    const double pull = character->world->space.gravity.y * character->desc.gravity_scale;
    cpBodyActivate(&body->cp);
    apply_impulse(&body->cp, cpv(0, mass * pull * character->world->dt),
                  cpvsub(character->foothold, body->cp.p));
    cei_body_limit_speed(body);
}

void cei_characters_weigh(ce_physics *world) {
    for (size_t i = 0; i < world->tables[CEI_CHARACTER].count; i++) {
        cei_physics_character *character = character_at(world, i);
        if (!character || !character->ground) continue;
        if (cei_character_meets(character, character->ground)) {
            weigh_on_ground(character);
        } else {
            character->ground = NULL; /* A filter has changed. */
        }
    }
}

static void step(cei_physics_character *character) {
    const cpVect start = character->feet;
    character->approach =
        cpvadd(character->velocity, cpvmult(character->request, 1 / character->world->dt));
    cei_character_yield(character);
    cei_character_convey(character);
    const cpVect carried_to = character->feet;
    if (character->buried) {
        character->velocity = cpvzero;
    } else {
        cei_character_move(character);
    }
    const double extent = CE_PHYSICS_EXTENT;
    character->feet = cpBBClampVect(cpBBNewForCircle(cpvzero, extent), character->feet);

    character->carried = cpvadd(character->carried, cpvsub(carried_to, start));
    character->moved = cpvadd(character->moved, cpvsub(character->feet, carried_to));
    character->request = cpvzero;
    character->drops = false;
    character->air_seconds =
        character->on_ground ? 0 : character->air_seconds + character->world->dt;
    character->body.shift = cpvsub(character->feet, start);
    cei_character_place(character, character->body.shift);
    cei_track_move(character->world, &character->body.track,
                   (ce_physics_pose){cei_vec2(character->feet), 0});
    take_foothold(character);
}

/* A sensor counts if the character is in it or has passed through it. */
static bool touches(const cei_physics_character *character, const cei_collider *collider,
                    cei_meeting *meeting) {
    *meeting = cei_character_measure(character, collider);
    if (collider->one_way) return collider == character->ground;
    if (!collider->sensor) return meeting->distance <= touch_distance;
    if (meeting->distance < -2 * CEI_PLAY) return true;

    const cpVect delta =
        cpvsub(character->body.shift, cei_body_shift(character->world, collider->body));
    cei_hull core, hull;
    cei_character_get_hull(character, CEI_SKIN, &core);
    cei_hull_move(&core, cpvneg(delta));
    cei_collider_get_hull(collider, &hull);
    return cei_hull_distance(&core, &hull).distance > 0 &&
           cei_hull_sweep(&core, delta, &hull, meeting);
}

static void keep_touch(void *self, void *item) {
    cei_physics_character *character = self;
    ce_physics *world = character->world;
    cei_collider *collider = item;
    cei_meeting meeting;
    if (!cei_character_meets(character, collider) || !touches(character, collider, &meeting))
        return;
    const cpVect closing =
        cpvsub(character->approach, collider->body->character ? collider->body->character->approach
                                                              : collider->body->cp.v);
    cei_touch_keep(world, cei_touch_find(world, character->collider, collider), character->collider,
                   collider, meeting.point, cpvneg(meeting.normal),
                   -cpvdot(closing, meeting.normal));
}

void cei_characters_step(ce_physics *world) {
    const size_t count = world->tables[CEI_CHARACTER].count;
    for (size_t i = 0; i < count; i++)
        if (character_at(world, i)) step(character_at(world, i));
    for (size_t i = 0; i < count; i++) {
        cei_physics_character *character = character_at(world, i);
        if (!character) continue;
        const cpBB bounds = cei_bounds_grow(character->collider->shape->bb, 2 * CEI_SKIN);
        const cpBB before = cpBBOffset(bounds, cpvneg(character->body.shift));
        cei_physics_query(world, cpBBMerge(bounds, before), keep_touch, character);
    }
}
