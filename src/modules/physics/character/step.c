/* The characters' part of a step, and their contacts. */
#include "characters.h"

/* A solid thing this near counts as touched. */
static const double touch_distance = 4 * CEI_PLAY;

static cei_physics_character *character_at(const cei_character_set *characters, size_t slot) {
    return CEI_SLOT_IS_LIVE(&characters->slots, slot) ? &characters->slots.items[slot] : NULL;
}

void cei_characters_begin_update(const cei_character_set *characters) {
    for (size_t i = 1; i < characters->slots.count; i++) {
        cei_physics_character *character = &characters->slots.items[i];
        character->moved = character->carried = CEI_ZERO;
        character->landing_speed = 0;
        character->hit_ceiling = false;
    }
}

static void take_foothold(cei_physics_character *character) {
    cei_body *stand_in = cei_stand_in(character);
    const cei_fixture ground = cei_character_get_ground(character);
    stand_in->velocity = CEI_ZERO;
    if (!ground.ref) return;
    character->foothold =
        cei_fixture_find_nearest(character->space, &ground, character->feet).point;
    character->local_foothold = cei_body_from_world(ground.body, character->foothold);
    stand_in->velocity = cei_character_get_ground_velocity(character);
    cei_body_limit_speed(stand_in);
}

static void weigh_on(const cei_physics_character *character, cei_body *body) {
    if (character->desc.mass == 0) return;
    /* It has no inertia to add, so all its weight would fling a light body. */
    const double mass = cei_min(character->desc.mass, 2 * body->mass);
    const double pull = character->space->bodies->all.gravity.y * character->desc.gravity_scale;
    cei_bodies_push(character->space->bodies, body,
                    (cei_xy){0, mass * pull * character->space->steps->dt},
                    cei_subtract(character->foothold, body->centre), 0);
}

void cei_characters_weigh(const cei_character_set *characters) {
    for (size_t i = 1; i < characters->slots.count; i++) {
        cei_physics_character *character = character_at(characters, i);
        if (!character) continue;
        const cei_fixture ground = cei_character_get_ground(character);
        if (!ground.ref ||
            cei_filters_part(ground.surface->filter, cei_character_sieve(character).filter)) {
            character->ground = 0;
        } else {
            weigh_on(character, ground.body);
        }
    }
}

static void step(cei_physics_character *character) {
    const cei_xy start = character->feet;
    character->approach = cei_add(character->velocity,
                                  cei_scale(character->request, 1 / character->space->steps->dt));
    cei_character_yield(character);
    cei_character_convey(character);
    const cei_xy carried_to = character->feet;
    if (character->buried) {
        character->velocity = CEI_ZERO;
    } else {
        cei_character_move(character);
    }
    const double extent = CE_PHYSICS_EXTENT;
    character->feet = cei_bounds_clamp(cei_bounds_around(CEI_ZERO, extent), character->feet);

    character->carried = cei_add(character->carried, cei_subtract(carried_to, start));
    character->moved = cei_add(character->moved, cei_subtract(character->feet, carried_to));
    character->request = CEI_ZERO;
    character->drops = false;
    character->air_seconds =
        character->on_ground ? 0 : character->air_seconds + character->space->steps->dt;
    cei_body *stand_in = cei_stand_in(character);
    cei_bodies *bodies = character->space->bodies;
    stand_in->shift = cei_subtract(character->feet, start);
    cei_body_place(stand_in, character->feet, 0);
    if (cei_body_bound(bodies, stand_in, stand_in->shift))
        cei_body_refit(bodies, stand_in, stand_in->shift);
    cei_track_move(character->space->steps, &stand_in->track,
                   (ce_physics_pose){cei_vec2(character->feet), 0});
    take_foothold(character);
}

/* A sensor counts if the character is in it or has passed through it. */
static bool touches(const cei_physics_character *character, const cei_fixture *fixture,
                    cei_meeting *meeting) {
    *meeting = cei_character_measure(character, fixture);
    if (fixture->surface->one_way) return fixture->ref == character->ground;
    if (!fixture->surface->sensor) return meeting->distance <= touch_distance;
    if (meeting->distance < -2 * CEI_PLAY) return true;

    const cei_xy delta = cei_subtract(cei_stand_in(character)->shift,
                                      cei_body_shift(character->space->steps, fixture->body));
    cei_hull core, hull;
    cei_character_get_hull(character, CEI_SKIN, &core);
    cei_hull_move(&core, cei_negate(delta));
    cei_fixture_get_hull(character->space, fixture, &hull);
    return cei_hull_distance(&core, &hull).distance > 0 &&
           cei_hull_sweep(&core, delta, &hull, meeting);
}

typedef struct toucher {
    const cei_character_set *characters;
    cei_contacts *contacts;
    const cei_physics_character *character;
} toucher;

static void keep_touch(void *self, const cei_fixture *fixture) {
    const toucher *search = self;
    const cei_physics_character *character = search->character;
    cei_meeting meeting;
    if (!touches(character, fixture, &meeting)) return;
    const uint32_t other = fixture->body->character;
    const cei_xy closing =
        cei_subtract(character->approach, other ? search->characters->slots.items[other].approach
                                                : fixture->body->velocity);
    const cei_fixture own = cei_fixture_of(character->space, character->collider);
    cei_contacts_keep(search->contacts, &own, fixture, meeting.point, cei_negate(meeting.normal),
                      -cei_dot(closing, meeting.normal));
}

void cei_characters_step(const cei_character_set *characters, cei_contacts *contacts) {
    for (size_t i = 1; i < characters->slots.count; i++)
        if (character_at(characters, i)) step(character_at(characters, i));
    for (size_t i = 1; i < characters->slots.count; i++) {
        const cei_physics_character *character = character_at(characters, i);
        if (!character) continue;
        const cei_collider *box = &character->space->bodies->colliders.items[character->collider];
        const cei_bounds way =
            cei_bounds_stretch(box->bounds, cei_negate(cei_stand_in(character)->shift));
        cei_character_search(character, cei_bounds_grow(way, CEI_SKIN), keep_touch,
                             &(toucher){characters, contacts, character});
    }
}
