/** @file
 * Moves thousands of agents that follow a flow field, keep apart and slide along walls. Part of
 * ce::gameplay. Use a crowd on one thread at a time.
 *
 * The agents are in your own array, and hold all the state. So you can add, remove and reorder them
 * between steps, and a snapshot of that array is a snapshot of the crowd. */
#ifndef CE_CROWD_H
#define CE_CROWD_H

#include <ce/gameplay/flow.h>

CE_EXTERN_C_BEGIN

typedef struct ce_crowd ce_crowd;

/** One member of a crowd. Put one in the struct of each of your enemies. Set `position`, `radius`
 * and `speed`, and leave the rest zero. You may change any member between steps. */
typedef struct ce_agent {
    ce_vec2 position;
    /** Larger agents push smaller ones aside. An agent with a radius of zero neither pushes nor is
     * pushed. */
    float radius;
    float speed; /**< Its top speed, in pixels per second. */
    /** The direction in which it wants to go, with a length of up to 1. With zero it follows the
     * flow field. */
    ce_vec2 heading;
    /** The velocity that it would have if nothing were in its way. This turns smoothly, so it is a
     * good direction for a sprite to face. Add to it for a knockback. */
    ce_vec2 velocity;
    ce_vec2 previous_position; /**< Where it was before the last step, for interpolation. */
    bool unyielding;           /**< It pushes other agents, but they cannot push or stop it. */
} ce_agent;

typedef struct ce_crowd_desc {
    /** About how long agents take to turn, reach their speed or recover from a knockback. The
     * default is 0.12. */
    float response_seconds;
} ce_crowd_desc;

/** Creates a crowd, which moves the agents that you pass to ce_crowd_step(). `desc` may be NULL. */
ce_result ce_crowd_create(ce_context *context, const ce_crowd_desc *desc, ce_crowd **crowd);

/** Destroys a crowd, and leaves your agents as they are. Does nothing for NULL. */
void ce_crowd_destroy(ce_crowd *crowd);

/** Moves the agents by one step, keeping them apart and out of walls. There are `count` of them,
 * `stride` bytes apart, so for an array of structs pass `&enemies[0].agent` and `sizeof *enemies`.
 * `nav` and `flow` may be NULL. An agent with a value that is not finite or is out of range stays
 * where it is, loses its velocity, and is reported as a problem. If the call fails, no agent
 * moves. */
ce_result ce_crowd_step(ce_crowd *crowd, ce_agent *agents, size_t count, size_t stride, ce_nav *nav,
                        const ce_flow *flow, float delta_seconds);

CE_EXTERN_C_END

#endif
