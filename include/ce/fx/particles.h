/** @file
 * Particles: sparks, smoke, fire and the like. Part of ce::fx. Call all of this on the simulation
 * thread.
 *
 * An effect describes particles. Play it once with ce_particles_burst(), or keep it going with an
 * emitter. The GPU computes where each particle is from its age, so particles cannot collide and
 * the game cannot read their positions.
 *
 * You need to check only the calls that create or change an effect, and ce_particles_create(). A
 * bad value in another call is reported as by ce_report_problem(), and the call does nothing. A
 * misuse, such as a stale handle, ends the run after the update. */
#ifndef CE_PARTICLES_H
#define CE_PARTICLES_H

#include <ce/assets/data.h>
#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

/** A particle system. It owns effects, emitters and particles. Most games need only one. */
typedef struct ce_particles ce_particles;

/** A description of particles, such as an explosion. It lasts as long as its particle system. Zero
 * is the null handle. */
typedef struct ce_particle_effect {
    uint64_t id;
} ce_particle_effect;

/** A source that keeps playing an effect, such as a torch. Zero is the null handle. */
typedef struct ce_emitter {
    uint64_t id;
} ce_emitter;

enum {
    CE_PARTICLE_LIMIT = 1 << 24, /**< The highest `limit` of a particle system. */
    /** The maximum number of emissions in a system. An emission is one burst of one part of an
     * effect, or what one part of a moving emitter emits in one update. */
    CE_PARTICLE_EMISSION_LIMIT = 1 << 18,
    CE_PARTICLE_PART_LIMIT = 8,  /**< The maximum number of parts in an effect. */
    CE_PARTICLE_KEY_LIMIT = 16,  /**< The maximum number of colours, and of scales, in a part. */
    CE_PARTICLE_FRAME_LIMIT = 64 /**< A clip with more frames than this skips some of them. */
};

typedef struct ce_particles_desc {
    /** The maximum number of particles that are alive at once. New ones past it are left out, which
     * is reported. The default is 1,048,576. */
    size_t limit;
    /** For pixel art: the size of a pixel in the world. Particles are drawn on a grid of that size,
     * and squares are a whole number of pixels wide. Zero turns this off. */
    float snap;
    /** The seed of the system's own random numbers. The default is ce_context_get_seed(). */
    uint64_t seed;
    /** If true, the system's time passes only in ce_particles_advance(). Otherwise it follows the
     * game clock. */
    bool by_hand;
} ce_particles_desc;

/** Creates a particle system, in `init_simulation` or later. `desc` may be NULL. */
ce_result ce_particles_create(ce_context *context, const ce_particles_desc *desc,
                              ce_particles **particles);

/** Destroys a particle system with its effects and emitters. The context does this for you if you
 * do not. Does nothing for NULL. */
ce_result ce_particles_destroy(ce_particles *particles);

/* Effects */

/** The area in which particles start. */
typedef enum ce_particle_shape {
    CE_PARTICLE_BOX, /**< With no `extent` it is a point, and with no height a line. */
    CE_PARTICLE_DISC,
    CE_PARTICLE_RING /**< The edge of the disc. */
} ce_particle_shape;

/** What a particle with no texture or clip looks like. */
typedef enum ce_particle_look {
    CE_PARTICLE_DOT,    /**< Round, and fading towards its edge. */
    CE_PARTICLE_SQUARE, /**< For pixel art. */
    CE_PARTICLE_CIRCLE  /**< Round, with a sharp edge. */
} ce_particle_look;

/** How a particle plays its clip. */
typedef enum ce_particle_play {
    CE_PARTICLE_PLAY_ONCE,  /**< The clip is stretched over the particle's life. */
    CE_PARTICLE_PLAY_LOOP,  /**< It loops at its own speed, from a random frame. */
    CE_PARTICLE_PLAY_RANDOM /**< The particle keeps one random frame. */
} ce_particle_play;

/** One part of an effect, such as the smoke of an explosion. Each particle gets a random value
 * from each range. A range with only a positive `min`, such as `{0.5f}`, is that one value. */
typedef struct ce_particle_desc {
    /** How many particles start at once. If `rate` is zero too, the default is 16. */
    int count;
    /** How many more start each second. In a burst this needs a `duration_seconds`. */
    float rate;
    float delay_seconds; /**< How long the part waits before it emits anything. */
    /** How long the part emits for. With zero, it emits for as long as its emitter lasts. */
    float duration_seconds;
    /** An emitter starts `count` particles again at this interval. Zero starts them only once. */
    float repeat_seconds;
    ce_data_range life_seconds; /**< The default is from 0.5 to 1. */

    ce_particle_shape shape;
    ce_vec2 extent; /**< Half the shape's width and height. */
    ce_vec2 offset; /**< The shape's centre, relative to the burst or the emitter. */
    /** If true, particles move and turn with their emitter. Otherwise they stay behind in the
     * world. */
    bool local;

    /** Which way particles fly, such as {0, -1} for up. With zero they fly in every direction, or
     * outwards from a disc or a ring. */
    ce_vec2 direction;
    float spread;        /**< The full angle of the cone around `direction`. */
    ce_data_range speed; /**< The starting speed, in units per second. */
    float inherit;       /**< The fraction of the emitter's velocity that particles start with. */
    ce_vec2 gravity;     /**< An acceleration. It does not turn with the emitter. */
    /** How quickly particles slow down. Their speed falls to 37% in 1 / `drag` seconds. */
    float drag;
    float sway;         /**< How far particles wander from their path, as snow and embers do. */
    float sway_seconds; /**< About how long one swing takes. The default is 1. */

    ce_data_range rotation; /**< The angle that a particle starts with. */
    ce_data_range spin;     /**< How fast a particle turns, in radians per second. */
    bool faces_motion;      /**< Turns each particle so that its right side leads. */

    /** A particle's width. The default is its picture's width, or 8 if it has no picture. */
    ce_data_range size;
    /** These multiply the size. They are spaced evenly over a particle's life. With NULL, the size
     * stays the same. */
    const float *scales;
    size_t scale_count;
    ce_ease scale_ease; /**< The easing curve with which a particle goes through `scales`. */

    /** These tint the particle, and are spaced evenly over its life. With NULL the particle is
     * white, and fades out if it has no picture. */
    const ce_color *colors;
    size_t color_count;
    ce_ease color_ease;
    float fade_in, fade_out; /**< The fractions of its life over which a particle fades. */
    /** Multiplies the colours, which may pass white in a `high_range` target. The default is 1. */
    float brightness;
    ce_blend blend; /**< CE_BLEND_ALPHA or CE_BLEND_ADD. */

    ce_particle_look look;
    /** Set `texture` or `clip` to give the particles a picture. The effect keeps either alive, and
     * follows it when an asset store reloads it. */
    ce_texture texture;
    const ce_clip *clip;
    ce_particle_play play;

    /** Draws a tapering trail along the path that each particle took in this much time. */
    float trail_seconds;
    /** Lower layers are drawn first. Within a layer, parts are drawn in the order they were added.
     */
    int layer;
} ce_particle_desc;

/** Adds an effect that has `count` parts. If a value is out of range, the call fails and the error
 * names that value. */
ce_result ce_particles_add_effect(ce_particles *particles, const ce_particle_desc *parts,
                                  size_t count, ce_particle_effect *effect);

/** Replaces the parts of an effect. Particles that are alive change too. */
ce_result ce_particles_set_effect(ce_particles *particles, ce_particle_effect effect,
                                  const ce_particle_desc *parts, size_t count);

/** Adds an effect from a JSON file, which docs/particles.md describes. The store loads it in the
 * background and reloads it when it changes. The effect emits nothing while it is loading or if it
 * has failed. Loading the same file again gives the same effect. */
ce_result ce_particles_load_effect(ce_particles *particles, ce_assets *assets, const char *path,
                                   ce_particle_effect *effect);

/* Bursts and emitters */

/** Where and how a burst or an emitter plays its effect. */
typedef struct ce_emit_desc {
    ce_vec2 position;
    float rotation;   /**< Turns the effect's shapes, directions and particles. */
    float scale;      /**< Multiplies all of the effect's lengths and speeds. The default is 1. */
    float amount;     /**< Multiplies its counts and rates. The default is 1. */
    ce_color tint;    /**< Multiplies its colours. All zero leaves them unchanged. */
    ce_vec2 velocity; /**< This is added to the velocity of every particle. */
    /** An emitter starts as if it had been running for a while, so that snow is already falling. */
    bool warm_start;
} ce_emit_desc;

/** Plays an effect once. There is nothing to clean up. */
ce_result ce_particles_burst(ce_particles *particles, ce_particle_effect effect, ce_vec2 position);
ce_result ce_particles_burst_with(ce_particles *particles, ce_particle_effect effect,
                                  const ce_emit_desc *desc);

/** Creates an emitter, which plays an effect until it is destroyed. `emitter` may be NULL, and the
 * emitter then lasts until ce_particles_clear(), even if it has stopped emitting. */
ce_result ce_emitter_create(ce_particles *particles, ce_particle_effect effect,
                            const ce_emit_desc *desc, ce_emitter *emitter);

/** Destroys an emitter, and lets its particles live out their lives. It still finishes a move that
 * it was given in this update. Does nothing for the null handle. */
ce_result ce_emitter_destroy(ce_particles *particles, ce_emitter emitter);

/** Moves the emitter during this update, and spreads its new particles evenly along the way. */
ce_result ce_emitter_move(ce_particles *particles, ce_emitter emitter, ce_vec2 position);

/** Moves the emitter at once, and leaves no particles along the way. */
ce_result ce_emitter_teleport(ce_particles *particles, ce_emitter emitter, ce_vec2 position);

/** Turns the emitter, as the `rotation` of its descriptor does. */
ce_result ce_emitter_set_rotation(ce_particles *particles, ce_emitter emitter, float rotation);

/** Sets the emitter's `amount`, which multiplies its counts and rates. Unlike in the descriptor,
 * zero stops it from emitting. */
ce_result ce_emitter_set_amount(ce_particles *particles, ce_emitter emitter, float amount);

/* The whole system */

/** Draws all particles that the pass's camera may see, usually in one draw call for each part of an
 * effect. In a pass that sorts by y, they go over the rest of the pass's current layer. You may
 * draw them in several passes of a frame. */
ce_result ce_draw_particles(ce_pass *pass, ce_particles *particles);

/** Draws only the parts that have this `layer`, so that other draws can go between layers. */
ce_result ce_draw_particle_layer(ce_pass *pass, ce_particles *particles, int layer);

/** Removes all particles and destroys all emitters. The effects stay. */
ce_result ce_particles_clear(ce_particles *particles);

/** Advances a particle system's time by `delta_ns`. Use it with `by_hand`, for rollback or to keep
 * a menu's particles moving while the game clock is paused. */
ce_result ce_particles_advance(ce_particles *particles, int64_t delta_ns);

/** Returns the number of particles that count towards the limit. A particle counts from when it is
 * emitted until the longest life of its part has passed. */
size_t ce_particles_count(const ce_particles *particles);

/** Returns the snapshot part that holds the system's particles, emitters, time and random numbers.
 * A restore does not change its effects. */
ce_snapshot_part ce_snapshot_of_particles(ce_particles *particles);

CE_EXTERN_C_END

#endif
