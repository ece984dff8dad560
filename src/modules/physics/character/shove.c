/* What the world does to a character: carrying it, shoving it, and digging it out. All but the last
 * are swept, so nothing puts it through a wall. */
#include "character.h"

/* Any deeper in a kinematic body, once all shoving is done, and it is crushed. */
static const double crush_depth = 0.5;

/* How far it looks for room when it is buried. */
static const double dig_reach = 1024;

enum {
    TRIES = 6
};

static void shove(cei_physics_character *character, cei_xy delta, const cei_body *shover) {
    cei_xy before = CEI_ZERO;
    for (int i = 0; i < TRIES; i++) {
        const cei_obstacle obstacle = cei_character_advance(character, &delta, shover);
        if (!obstacle.fixture.ref) return;
        delta = cei_deflect(delta, obstacle.meeting.normal, before);
        before = obstacle.meeting.normal;
    }
}

cei_xy cei_character_get_ground_velocity(const cei_physics_character *character) {
    const cei_fixture ground = cei_character_get_ground(character);
    if (!ground.ref) return CEI_ZERO;
    const cei_steps *steps = character->space->steps;
    const cei_xy own = ground.body->character
                           ? cei_scale(cei_body_shift(steps, ground.body), 1 / steps->dt)
                           : cei_body_velocity_at(ground.body, character->foothold);
    return cei_add(
        own, cei_scale(cei_perp(character->ground_normal), ground.surface->material.surface_speed));
}

static void ride(cei_physics_character *character) {
    const cei_body *body = cei_character_get_ground(character).body;
    if (!body) return;
    const cei_xy foothold = cei_body_to_world(body, character->local_foothold);
    if (!cei_near(foothold, character->foothold, 1e-7))
        shove(character, cei_subtract(foothold, character->foothold), body);
}

/* The one thing that has come furthest into it. */
typedef struct intruder {
    const cei_physics_character *character;
    cei_xy moved; /* By the character, so far in this step. */
    cei_fixture fixture;
    cei_xy normal;
    double depth;
} intruder;

static void note(intruder *deepest, const cei_fixture *fixture, cei_xy normal, double depth) {
    if (depth <= deepest->depth) return;
    deepest->fixture = *fixture;
    deepest->normal = normal;
    deepest->depth = depth;
}

/* A kinematic body is swept against it, as one that is thin or quick may have gone right past. */
static void find_rammer(void *self, const cei_fixture *fixture) {
    intruder *deepest = self;
    const cei_physics_character *character = deepest->character;
    if (fixture->body->type != CE_BODY_KINEMATIC || fixture->body->character ||
        fixture->surface->sensor)
        return;
    const cei_xy delta =
        cei_subtract(deepest->moved, cei_body_shift(character->space->steps, fixture->body));
    cei_hull core, hull;
    cei_character_get_hull(character, CEI_SKIN, &core);
    cei_hull_move(&core, cei_negate(delta));
    core.radius += CEI_SKIN / 2;
    cei_fixture_get_hull(character->space, fixture, &hull);
    cei_meeting hit;
    if (cei_hull_distance(&core, &hull).distance <= 0 || !cei_hull_sweep(&core, delta, &hull, &hit))
        return;
    if (fixture->surface->one_way && !cei_character_lands_on(character, fixture, hit.normal))
        return;
    note(deepest, fixture, hit.normal,
         CEI_SKIN / 2 - cei_dot(delta, hit.normal) * (1 - hit.fraction));
}

static void find_overlap(void *self, const cei_fixture *fixture) {
    intruder *deepest = self;
    const cei_physics_character *character = deepest->character;
    if (fixture->surface->sensor) return;
    const cei_meeting meeting = cei_character_measure(character, fixture);
    const bool lifts = cei_is_walkable(character, meeting.normal);
    if (fixture->surface->one_way) {
        /* Only what it stands on, where turning or rounding has put that a little way in. */
        const cei_fixture ground = cei_character_get_ground(character);
        const bool stands = ground.ref && ground.body->handle == fixture->body->handle;
        const double reach = fixture->body->type == CE_BODY_STATIC ? CEI_SKIN : crush_depth * 4;
        if (!stands || -meeting.distance > reach ||
            !cei_character_lands_on(character, fixture, meeting.normal))
            return;
    }
    if (lifts || !cei_is_soft(fixture)) note(deepest, fixture, meeting.normal, -meeting.distance);
}

static intruder find(const cei_physics_character *character, cei_xy moved, cei_visit visit) {
    intruder deepest = {.character = character, .moved = moved, .depth = CEI_PLAY * 1.001};
    cei_hull box;
    cei_character_get_hull(character, 0, &box);
    const cei_bounds bounds = cei_hull_bounds(&box);
    cei_character_search(character, cei_bounds_stretch(bounds, cei_negate(moved)), visit, &deepest);
    return deepest;
}

typedef struct room_search {
    const cei_physics_character *character;
    bool only_static, taken;
} room_search;

static void test_room(void *self, const cei_fixture *fixture) {
    room_search *search = self;
    if (search->taken || fixture->surface->sensor || fixture->surface->one_way ||
        (search->only_static && fixture->body->type != CE_BODY_STATIC))
        return;
    const double allowed = cei_is_soft(fixture) ? crush_depth : CEI_SKIN;
    search->taken = cei_character_measure(search->character, fixture).distance <= -allowed;
}

bool cei_character_has_room(const cei_physics_character *character, bool only_static) {
    cei_hull core;
    cei_character_get_hull(character, CEI_SKIN, &core);
    const cei_bounds bounds = cei_hull_bounds(&core);
    if (cei_terrains_cover(character->space->terrains, cei_bounds_centre(bounds),
                           cei_character_sieve(character).filter))
        return false;
    room_search search = {character, only_static, false};
    cei_character_search(character, bounds, test_room, &search);
    return !search.taken;
}

/* Goes to the nearest free place that it finds in eight directions, and upwards first. */
static bool dig_out(cei_physics_character *character) {
    static const cei_xy ways[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                  {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const cei_xy start = character->feet;
    for (int reach = 1; reach <= dig_reach; reach += 1 + reach / 16) {
        for (size_t i = 0; i < CE_COUNT_OF(ways); i++) {
            character->feet = cei_add(start, cei_scale(ways[i], reach));
            if (!cei_character_has_room(character, true)) continue;
            shove(character, cei_subtract(start, character->feet), cei_stand_in(character));
            return true;
        }
    }
    character->feet = start;
    return false;
}

void cei_character_yield(cei_physics_character *character) {
    if (!cei_character_has_room(character, true)) {
        character->on_ground = false;
        character->ground = 0;
        character->buried = character->crushed = !dig_out(character);
        if (character->buried) return;
    }
    character->buried = false;

    const cei_xy start = character->feet;
    ride(character);
    intruder deepest = find(character, cei_subtract(character->feet, start), find_rammer);
    if (deepest.fixture.ref)
        shove(character, cei_scale(deepest.normal, deepest.depth), deepest.fixture.body);
    const bool rammed =
        deepest.fixture.ref && !deepest.fixture.surface->one_way &&
        find(character, cei_subtract(character->feet, start), find_rammer).depth > 4 * crush_depth;

    for (int i = 0;; i++) {
        deepest = find(character, CEI_ZERO, find_overlap);
        if (!deepest.fixture.ref || i == TRIES) break;
        /* Terrain is one body, and the rest of it must still be in the way. */
        const cei_body *body = deepest.fixture.body;
        shove(character, cei_scale(deepest.normal, deepest.depth),
              body->type == CE_BODY_STATIC ? cei_stand_in(character) : body);
    }
    character->crushed =
        rammed || (deepest.fixture.ref && deepest.depth > crush_depth &&
                   !deepest.fixture.surface->one_way && !cei_is_soft(&deepest.fixture));
}
