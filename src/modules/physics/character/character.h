/* A character sweeps its core, which is its box less a skin, and keeps that one skin away from all
 * else. So the box touches what it stands on exactly, and never meets the end of an edge that it
 * slides along. Its stand-in is a kinematic body that dynamic ones bump into. */
#ifndef CEI_PHYSICS_CHARACTER_H
#define CEI_PHYSICS_CHARACTER_H

#include <ce/physics/character.h>

#include "modules/physics/space/space.h"

/* How far into the skin something may be, and not count as in the way. */
#define CEI_PLAY (1.0 / 512)

typedef struct cei_physics_character {
    uint64_t handle;
    const cei_space *space;
    uint32_t body, collider; /* Its stand-in. */
    ce_character_desc desc;
    double least_up, most_slope; /* The cosine and the tangent of the steepest ground. */

    cei_xy feet, velocity;
    cei_xy approach; /* The velocity that it set out with in this step, the request included. */
    cei_xy request;  /* From ce_character_move_by(). */
    bool drops;      /* From ce_character_drop(). */
    bool passing;    /* For the sweep that drops it, nothing one-way is in the way. */
    bool buried;     /* In something static, with no room near. */

    bool on_ground;
    cei_ref ground;
    uint32_t ground_serial; /* It is no longer that if the ground was destroyed or teleported. */
    cei_xy ground_normal;
    cei_xy foothold;       /* Where it stands, in the world. */
    cei_xy local_foothold; /* The same, on the ground's body. */

    /* What it reports. */
    cei_xy moved, carried;
    double air_seconds, landing_speed;
    bool wall_left, wall_right, hit_ceiling, crushed;
} cei_physics_character;

typedef struct cei_obstacle {
    cei_fixture fixture; /* Its ref is zero for none. */
    cei_meeting meeting;
} cei_obstacle;

static inline bool cei_is_walkable(const cei_physics_character *character, cei_xy normal) {
    return !character->desc.top_down && -normal.y >= character->least_up;
}

/* What gives way, and never shoves a character sideways. */
static inline bool cei_is_soft(const cei_fixture *fixture) {
    return fixture->body->type == CE_BODY_DYNAMIC || fixture->body->character;
}

static inline cei_body *cei_stand_in(const cei_physics_character *character) {
    return &character->space->bodies->slots.items[character->body];
}

static inline cei_sieve cei_character_sieve(const cei_physics_character *character) {
    return cei_collider_sieve(&character->space->bodies->colliders.items[character->collider]);
}

/* What it stands on. The ref is zero if that is nothing. */
static inline cei_fixture cei_character_get_ground(const cei_physics_character *character) {
    const cei_ref ground = character->ground;
    return ground && cei_ref_get_serial(character->space, ground) == character->ground_serial
               ? cei_fixture_of(character->space, ground)
               : (cei_fixture){0};
}

/* sweep.c */

/* Its box where it is now, less `inset` on each side. */
void cei_character_get_hull(const cei_physics_character *character, double inset, cei_hull *hull);

/* Visits all within `bounds` that its filter meets. */
void cei_character_search(const cei_physics_character *character, cei_bounds bounds,
                          cei_visit visit, void *self);

/* The distance is from its box: zero at rest, and below zero in an overlap. */
cei_meeting cei_character_measure(const cei_physics_character *character,
                                  const cei_fixture *fixture);

/* Whether something one-way that it meets at `normal` is ground to it. */
bool cei_character_lands_on(const cei_physics_character *character, const cei_fixture *fixture,
                            cei_xy normal);

/* The first thing in the way of a move. With `shover`, that body and all that is soft are not. */
cei_obstacle cei_character_sweep(const cei_physics_character *character, cei_xy delta,
                                 const cei_body *shover);

/* Moves as far as it can, and leaves the rest in `delta`. */
cei_obstacle cei_character_advance(cei_physics_character *character, cei_xy *delta,
                                   const cei_body *shover);

/* What is left of `delta` along a surface, or zero in a corner with the surface before. */
cei_xy cei_deflect(cei_xy delta, cei_xy normal, cei_xy normal_before);

/* shove.c: what the world does to it in a step. */
void cei_character_yield(cei_physics_character *character);

/* Whether its core is clear of all that is solid: with `only_static`, of all that is static. */
bool cei_character_has_room(const cei_physics_character *character, bool only_static);
cei_xy cei_character_get_ground_velocity(const cei_physics_character *character);

/* move.c: what it does itself. */
void cei_character_move(cei_physics_character *character);

/* Walks it as far as a conveyor under it goes in a step. */
void cei_character_convey(cei_physics_character *character);

#endif
