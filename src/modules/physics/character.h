/* A character sweeps its core, which is its box less a skin, and keeps that one skin away from all
 * else. So the box touches what it stands on exactly, and never meets the end of an edge that it
 * slides along. To Chipmunk it is a kinematic body that dynamic ones bump into. */
#ifndef CEI_PHYSICS_CHARACTER_H
#define CEI_PHYSICS_CHARACTER_H

#include "world.h"

#define CEI_SKIN (1.0 / 32)

/* How far into the skin something may be, and not count as in the way. */
#define CEI_PLAY (1.0 / 512)

typedef struct cei_physics_character {
    cei_body body;
    ce_physics *world;
    cei_collider *collider;
    ce_character_desc desc;
    double least_up; /* The cosine of the steepest ground. */

    cpVect feet, velocity;
    cpVect approach; /* The velocity that it set out with in this step, the request included. */
    cpVect request;  /* From ce_character_move_by(). */
    bool drops;      /* From ce_character_drop(). */
    bool passing;    /* For the sweep that drops it, nothing one-way is in the way. */
    bool buried;     /* In something static, with no room near. */

    bool on_ground;
    cei_collider *ground; /* NULL also if it has just been destroyed or teleported. */
    cpVect ground_normal;
    cpVect foothold;       /* Where it stands, in the world. */
    cpVect local_foothold; /* The same, on the ground's body. */

    /* What it reports. */
    cpVect moved, carried;
    double air_seconds, landing_speed;
    bool wall_left, wall_right, hit_ceiling, crushed;
} cei_physics_character;

typedef struct cei_obstacle {
    cei_collider *collider; /* NULL for none. */
    cei_meeting meeting;
} cei_obstacle;

static inline bool cei_is_walkable(const cei_physics_character *character, cpVect normal) {
    return !character->desc.top_down && -normal.y >= character->least_up;
}

/* What gives way, and never shoves a character sideways. */
static inline bool cei_is_soft(const cei_collider *collider) {
    return collider->body->type == CE_BODY_DYNAMIC || collider->body->character;
}

/* character.c: brings its stand-in to its feet. `shift` is how far it came. */
void cei_character_place(cei_physics_character *character, cpVect shift);

/* character_step.c */
void cei_characters_begin_update(ce_physics *world);
void cei_characters_weigh(ce_physics *world);
void cei_characters_step(ce_physics *world);

/* No character stands on the collider any longer. */
void cei_characters_leave(ce_physics *world, const cei_collider *collider);

/* character_sweep.c */

/* Its box where it is now, less `inset` on each side. */
void cei_character_get_hull(const cei_physics_character *character, double inset, cei_hull *hull);

/* Whether the filters let them meet. */
bool cei_character_meets(const cei_physics_character *character, const cei_collider *collider);

/* The distance is from its box: zero at rest, and below zero in an overlap. */
cei_meeting cei_character_measure(const cei_physics_character *character,
                                  const cei_collider *collider);

/* Whether something one-way that it meets at `normal` is ground to it. */
bool cei_character_lands_on(const cei_physics_character *character, const cei_collider *collider,
                            cpVect normal);

/* The first thing in the way of a move. With `shover`, that body and all that is soft are not. */
cei_obstacle cei_character_sweep(const cei_physics_character *character, cpVect delta,
                                 const cei_body *shover);

/* Moves as far as it can, and leaves the rest in `delta`. */
cei_obstacle cei_character_advance(cei_physics_character *character, cpVect *delta,
                                   const cei_body *shover);

/* What is left of `delta` along a surface, or zero in a corner with the surface before. */
cpVect cei_deflect(cpVect delta, cpVect normal, cpVect normal_before);

/* character_shove.c: what the world does to it in a step. */
void cei_character_yield(cei_physics_character *character);

/* Whether its core is clear of all that is solid: with `only_static`, of all that is static. */
bool cei_character_has_room(const cei_physics_character *character, bool only_static);
cpVect cei_character_get_ground_velocity(const cei_physics_character *character);

/* character_move.c: what it does itself. */
void cei_character_move(cei_physics_character *character);

/* Walks it as far as a conveyor under it goes in a step. */
void cei_character_convey(cei_physics_character *character);

#endif
