/* A particle system. effects.c owns its effects, emit.c its emitters and emissions, and draw.c what
 * it needs to draw. */
#ifndef CEI_FX_PARTICLES_SYSTEM_H
#define CEI_FX_PARTICLES_SYSTEM_H

#include "base/latch.h"
#include "base/saved.h"
#include "base/slot_table.h"
#include "modules/fx/particles/emissions.h"
#include "modules/fx/particles/part.h"

#include <ce/mesh.h>
#include <ce/random.h>
#include <ce/service.h>

typedef struct cei_particle_effect {
    uint64_t handle;
    cei_particle_part *parts;
    size_t count;

    /* For an effect from a file. The group is the effect's own, and keeps the asset alive. */
    ce_assets *group;
    ce_asset asset;
    uint32_t revision; /* That the parts came from. */
} cei_particle_effect;

/* An emitter's progress in one part of its effect. */
typedef struct cei_emitter_stream {
    double wait;     /* Until the next particle, in intervals. */
    uint32_t seed;   /* Of the next particle. */
    uint32_t latest; /* During a step: its newest emission at a rate, as an index plus one. */
} cei_emitter_stream;

typedef struct cei_emitter {
    uint64_t handle;
    uint32_t effect; /* An index. */
    uint32_t seed;
    ce_emit_desc desc; /* With its defaults filled in, and where the emitter is now. */
    ce_vec2 previous_position;
    float previous_rotation;
    double age;     /* In seconds. It does not run while the effect is loading. */
    bool is_ending; /* The game has destroyed it, and the next step finishes its last move. */
    cei_emitter_stream streams[CE_PARTICLE_PART_LIMIT];
} cei_emitter;

/* The time and the random numbers of a system. */
typedef struct cei_particle_clock {
    double now;       /* In seconds. During an update it is the time at which that began. */
    double last_step; /* What playback interpolates over. */
    ce_random random;
} cei_particle_clock;

typedef struct cei_particle_painter {
    ce_geometry quads;
    ce_material material;
    CE_ARRAY(ce_instance) instances, previous;
} cei_particle_painter;

struct ce_particles {
    ce_context *context;
    const ce_allocator *allocator;
    ce_particles_desc desc; /* With its defaults filled in. */
    ce_service service;
    ce_cleanup cleanup;
    cei_latch latch;
    cei_saved *snapshots;
    bool has_advanced; /* In this update. */

    CEI_SLOT_TABLE(cei_particle_effect) effects; /* None is ever removed. */
    uint64_t revisions; /* The context's count when the effects last followed their assets. */

    cei_particle_clock clock;
    CEI_SLOT_TABLE(cei_emitter) emitters;
    cei_emissions emissions;

    cei_particle_painter painter;
};

/* system.c */

/* Fails for NULL, and on any thread but simulation's. */
ce_result cei_particles_check(const ce_particles *particles);

/* For a call whose result need not be checked. It reports a bad value, and keeps a misuse until the
 * end of the update. `particles` may be NULL. */
ce_result cei_particles_keep(ce_particles *particles, ce_result result);

/* effects.c */

/* Brings all effects up to date with their files, textures and sheets. */
ce_result cei_particle_effects_follow(ce_particles *particles);

ce_result cei_particle_effects_find(const ce_particles *particles, ce_particle_effect effect,
                                    uint32_t *index);

/* After the run the stores are gone, and their groups with them. */
void cei_particle_effects_free(ce_particles *particles, bool has_stores);

/* NULL if the emission's effect no longer has that part. */
static inline cei_particle_part *cei_emission_get_part(const ce_particles *particles,
                                                       const cei_emission *emission) {
    const cei_particle_effect *effect = &particles->effects.items[emission->effect];
    return emission->part < effect->count ? &effect->parts[emission->part] : NULL;
}

/* emit.c */

/* Starts a burst of the effect at `index`. `desc` has its defaults filled in. */
ce_result cei_particles_burst(ce_particles *particles, uint32_t index, const ce_emit_desc *desc);

/* Frees the emitter now, or after the next step if it has a move to finish. */
void cei_emitter_end(ce_particles *particles, cei_emitter *emitter);

/* Moves the time on, drops the particles that have died, and has the emitters emit. */
ce_result cei_particles_step(ce_particles *particles, double seconds);

/* draw.c */

ce_result cei_particle_painter_init(cei_particle_painter *painter, ce_context *context);
void cei_particle_painter_free(cei_particle_painter *painter, ce_context *context);

#endif
