/* The particles that are alive. No particle has state of its own. They are kept in emissions, from
 * which the vertex shader computes each one, so the processor's work follows the emissions. */
#ifndef CEI_FX_PARTICLES_EMISSIONS_H
#define CEI_FX_PARTICLES_EMISSIONS_H

#include <ce/fx/particles.h>
#include <ce/memory.h>

/* The numbers of its particles run from `first` up to `end`. Particle n is born at
 * `birth + n * interval`, and gets its random values from `seed + n`. */
typedef struct cei_emission {
    double birth, interval; /* In seconds. */
    uint32_t first, end, seed;
    uint32_t effect; /* An index. */
    uint8_t part;
    bool is_local;
    ce_color tint;
    uint64_t emitter; /* That it came from, or zero. */

    /* In the world: where the emitter was for particle 0, and how it moved for each further one. If
     * it is local: where the emitter is now, and how it moved in the last step. */
    ce_vec2 position, moved;
    float rotation, turned;
    ce_vec2 velocity;
    float scale;

    uint32_t next_seen; /* While it is drawn: the next one of its part, as an index plus one. */
} cei_emission;

typedef struct cei_emissions {
    CE_ARRAY(cei_emission) all; /* The oldest first. */
    size_t particles;           /* In all of them. */
} cei_emissions;

/* How many of the particles from number 0 on are born by `time`. It is at most `end`. */
static inline uint32_t cei_emission_count_born(const cei_emission *emission, double time) {
    const double elapsed = time - emission->birth;
    if (elapsed < 0) return 0;
    if (elapsed >= emission->interval * emission->end) return emission->end;
    const uint32_t born = (uint32_t)(elapsed / emission->interval) + 1;
    return born < emission->end ? born : emission->end;
}

#endif
