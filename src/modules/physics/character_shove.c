/* What the world does to a character: carrying it, shoving it, and digging it out. All but the last
 * are swept, so nothing puts it through a wall. */
#include "character.h"
#include "terrain.h"

/* Any deeper in a kinematic body, once all shoving is done, and it is crushed. */
static const double crush_depth = 0.5;

/* How far it looks for room when it is buried. */
static const double dig_reach = 1024;

enum {
    TRIES = 6
};

static void shove(cei_physics_character *character, cpVect delta, const cei_body *shover) {
    cpVect before = cpvzero;
    for (int i = 0; i < TRIES; i++) {
        const cei_obstacle obstacle = cei_character_advance(character, &delta, shover);
        if (!obstacle.collider) return;
        delta = cei_deflect(delta, obstacle.meeting.normal, before);
        before = obstacle.meeting.normal;
    }
}

static cpVect belt_velocity(const cei_physics_character *character) {
    return cpvmult(cpvperp(character->ground_normal), character->ground->material.surface_speed);
}

cpVect cei_character_get_ground_velocity(const cei_physics_character *character) {
    if (!character->ground) return cpvzero;
    const cei_body *body = character->ground->body;
    const cpVect own =
        body->character ? cpvmult(cei_body_shift(character->world, body), 1 / character->world->dt)
                        : cpBodyGetVelocityAtWorldPoint(&body->cp, character->foothold);
    return cpvadd(own, belt_velocity(character));
}

static void ride(cei_physics_character *character) {
    if (!character->ground) return;
    const cei_body *body = character->ground->body;
    const cpVect foothold = cpTransformPoint(body->cp.transform, character->local_foothold);
    if (!cpvnear(foothold, character->foothold, 1e-7))
        shove(character, cpvsub(foothold, character->foothold), body);
}

/* The one thing that has come furthest into it. */
typedef struct intruder {
    const cei_physics_character *character;
    cpVect moved; /* By the character, so far in this step. */
    const cei_collider *collider;
    cpVect normal;
    double depth;
} intruder;

static void note(intruder *deepest, const cei_collider *collider, cpVect normal, double depth) {
    if (depth <= deepest->depth) return;
    deepest->collider = collider;
    deepest->normal = normal;
    deepest->depth = depth;
}

/* A kinematic body is swept against it, as one that is thin or quick may have gone right past. */
static void find_rammer(void *self, void *item) {
    intruder *deepest = self;
    const cei_physics_character *character = deepest->character;
    const cei_collider *collider = item;
    if (collider->body->type != CE_BODY_KINEMATIC || collider->body->character ||
        collider->sensor || !cei_character_meets(character, collider))
        return;
    const cpVect delta = cpvsub(deepest->moved, cei_body_shift(character->world, collider->body));
    cei_hull core, hull;
    cei_character_get_hull(character, CEI_SKIN, &core);
    cei_hull_move(&core, cpvneg(delta));
    core.radius += CEI_SKIN / 2;
    cei_collider_get_hull(collider, &hull);
    cei_meeting hit;
    if (cei_hull_distance(&core, &hull).distance <= 0 || !cei_hull_sweep(&core, delta, &hull, &hit))
        return;
    if (collider->one_way && !cei_character_lands_on(character, collider, hit.normal)) return;
    note(deepest, collider, hit.normal,
         CEI_SKIN / 2 - cpvdot(delta, hit.normal) * (1 - hit.fraction));
}

static void find_overlap(void *self, void *item) {
    intruder *deepest = self;
    const cei_physics_character *character = deepest->character;
    const cei_collider *collider = item;
    if (collider->sensor || !cei_character_meets(character, collider)) return;
    const cei_meeting meeting = cei_character_measure(character, collider);
    const bool lifts = cei_is_walkable(character, meeting.normal);
    if (collider->one_way) {
        /* Only what it stands on, where turning or rounding has put that a little way in. */
        const bool stands = character->ground && character->ground->body == collider->body;
        const double reach = collider->body->type == CE_BODY_STATIC ? CEI_SKIN : crush_depth * 4;
        if (!stands || -meeting.distance > reach ||
            !cei_character_lands_on(character, collider, meeting.normal))
            return;
    }
    if (lifts || !cei_is_soft(collider)) note(deepest, collider, meeting.normal, -meeting.distance);
}

static intruder find(const cei_physics_character *character, cpVect moved, cei_visit visit) {
    intruder deepest = {.character = character, .moved = moved, .depth = CEI_PLAY * 1.001};
    cei_hull box;
    cei_character_get_hull(character, 0, &box);
    const cpBB bounds = cei_hull_bounds(&box);
    cei_physics_query(character->world, cpBBMerge(bounds, cpBBOffset(bounds, cpvneg(moved))), visit,
                      &deepest);
    return deepest;
}

typedef struct room_search {
    const cei_physics_character *character;
    bool only_static, taken;
} room_search;

static void test_room(void *self, void *item) {
    room_search *search = self;
    const cei_collider *collider = item;
    if (search->taken || collider->sensor || collider->one_way ||
        (search->only_static && collider->body->type != CE_BODY_STATIC) ||
        !cei_character_meets(search->character, collider))
        return;
    const double allowed = cei_is_soft(collider) ? crush_depth : CEI_SKIN;
    search->taken = cei_character_measure(search->character, collider).distance <= -allowed;
}

bool cei_character_has_room(const cei_physics_character *character, bool only_static) {
    cei_hull core;
    cei_character_get_hull(character, CEI_SKIN, &core);
    const cpBB bounds = cei_hull_bounds(&core);
    if (cei_terrain_covers(character->world, cpBBCenter(bounds),
                           character->collider->shape->filter))
        return false;
    room_search search = {character, only_static, false};
    cei_physics_query(character->world, bounds, test_room, &search);
    return !search.taken;
}

/* Goes to the nearest free place that it finds in eight directions, and upwards first. */
static bool dig_out(cei_physics_character *character) {
    static const cpVect ways[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                  {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const cpVect start = character->feet;
    for (int reach = 1; reach <= dig_reach; reach += 1 + reach / 16) {
        for (size_t i = 0; i < CE_COUNT_OF(ways); i++) {
            character->feet = cpvadd(start, cpvmult(ways[i], reach));
            if (!cei_character_has_room(character, true)) continue;
            shove(character, cpvsub(start, character->feet), &character->body);
            return true;
        }
    }
    character->feet = start;
    return false;
}

void cei_character_yield(cei_physics_character *character) {
    if (!cei_character_has_room(character, true)) {
        character->on_ground = false;
        character->ground = NULL;
        character->buried = character->crushed = !dig_out(character);
        if (character->buried) return;
    }
    character->buried = false;

    const cpVect start = character->feet;
    ride(character);
    intruder deepest = find(character, cpvsub(character->feet, start), find_rammer);
    if (deepest.collider)
        shove(character, cpvmult(deepest.normal, deepest.depth), deepest.collider->body);
    const bool rammed =
        deepest.collider && !deepest.collider->one_way &&
        find(character, cpvsub(character->feet, start), find_rammer).depth > 4 * crush_depth;

    for (int i = 0;; i++) {
        deepest = find(character, cpvzero, find_overlap);
        if (!deepest.collider || i == TRIES) break;
        /* Terrain is one body, and the rest of it must still be in the way. */
        const cei_body *body = deepest.collider->body;
        shove(character, cpvmult(deepest.normal, deepest.depth),
              body->type == CE_BODY_STATIC ? &character->body : body);
    }
    character->crushed = rammed || (deepest.collider && deepest.depth > crush_depth &&
                                    !deepest.collider->one_way && !cei_is_soft(deepest.collider));
}
