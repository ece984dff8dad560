/** @file
 * Character controllers: upright boxes that move as the game asks, as far as collisions allow. Part
 * of ce::physics.
 *
 * Each step sweeps the box, so it never tunnels at any speed. Up is always -y. */
#ifndef CE_CHARACTER_H
#define CE_CHARACTER_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** The options of a character. Start from ce_character_at(). */
typedef struct ce_character_desc {
    ce_vec2 position; /**< The position of its feet: the middle of the box's bottom edge. */
    ce_vec2 size;     /**< From 1 to 10,000. It fits through a gap of exactly this size. */
    ce_physics_filter filter;
    uint64_t user;

    float gravity_scale; /**< Multiplies the y component of the world's gravity. */
    float max_fall_speed;
    float max_slope;   /**< The steepest slope that it can stand on, up to 1.4 radians. */
    float step_height; /**< The highest step that it walks up or down without leaving the ground. */
    float nudge;       /**< How far it may slip sideways around a corner that its head hits. */
    float mass;        /**< The mass with which it presses on a dynamic body under it. */
    float push_force;  /**< The greatest force with which it pushes a dynamic body. */

    /** For top-down games. The character has no gravity and no ground, and slides along whatever it
     * hits. */
    bool top_down;
    /** Rounds its corners, by up to half its shorter side. Only with `top_down`. */
    float corner_radius;
} ce_character_desc;

/** Returns a descriptor with the defaults: a gravity scale of 1, a maximum fall speed of 1,200,
 * slopes of up to 50 degrees, a step height of a quarter of the character's height, a nudge of a
 * quarter of its width, the mass for a density of 1, and a push force of three times its weight
 * under the default gravity. */
ce_character_desc ce_character_at(ce_vec2 position, ce_vec2 size);

typedef struct ce_character_state {
    ce_physics_poses poses; /**< The poses of its feet. */
    ce_vec2 size;
    /** The character's own velocity, minus what it has lost to walls, floors and ceilings. On the
     * ground, y is zero. */
    ce_vec2 velocity;
    uint64_t user;

    bool on_ground;
    ce_physics_part ground;
    ce_vec2 ground_normal;
    /** The velocity of a moving platform or a conveyor under it. A jump does not inherit this. */
    ce_vec2 ground_velocity;
    float ground_friction; /**< For the game's own use, such as sliding on ice. */
    float air_seconds;     /**< The time since it left the ground, as for coyote time. */
    bool wall_left, wall_right;
    /** The character has no room: a kinematic body is pressing it against something solid, or it is
     * buried. */
    bool crushed;

    /* The remaining members cover all the steps of the latest update. */

    ce_vec2 moved;   /**< How far its velocity and ce_character_move_by() actually moved it. */
    ce_vec2 carried; /**< How far it was carried or pushed, in addition to `moved`. */
    bool hit_ceiling;
    float landing_speed; /**< Above zero if it landed. */
} ce_character_state;

/** Creates a character. If it starts inside something solid, it moves to the nearest free place in
 * its next step. */
ce_result ce_character_create(ce_physics *world, const ce_character_desc *desc,
                              ce_character *character);

/** Destroys a character. The null handle does nothing. */
ce_result ce_character_destroy(ce_physics *world, ce_character character);

/** Returns true if the handle refers to a character in this world. */
bool ce_character_exists(const ce_physics *world, ce_character character);

/** Gets a character's poses and velocity, and what it is touching. */
ce_result ce_character_get_state(const ce_physics *world, ce_character character,
                                 ce_character_state *state);

/** Sets a character's velocity, which it keeps, with gravity added. On the ground, x is its
 * horizontal speed on any slope, and a negative y is a jump. */
ce_result ce_character_set_velocity(ce_physics *world, ce_character character, ce_vec2 velocity);

/** Adds a one-time displacement to the character's next step, as root motion does. Any part of it
 * that is blocked is discarded. */
ce_result ce_character_move_by(ce_physics *world, ce_character character, ce_vec2 displacement);

/** Makes a character drop through the one-way platform that it stands on, if any, in the next
 * step. */
ce_result ce_character_drop(ce_physics *world, ce_character character);

/** Moves a character's feet to `position` at once, without interpolation. It keeps its velocity. */
ce_result ce_character_teleport(ce_physics *world, ce_character character, ce_vec2 position);

/** Resizes a character's box, as for a crouch, and keeps its feet in place. Nothing changes if
 * there is no room to grow. `fits` is set to whether there was room, and may be NULL. */
ce_result ce_character_resize(ce_physics *world, ce_character character, ce_vec2 size, bool *fits);

/** Sets a character's gravity scale, for example for a short hop, a ladder or water. */
ce_result ce_character_set_gravity_scale(ce_physics *world, ce_character character, float scale);

/** Sets a character's collision filter. */
ce_result ce_character_set_filter(ce_physics *world, ce_character character,
                                  ce_physics_filter filter);

CE_EXTERN_C_END

#endif
