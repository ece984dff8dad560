/* The particles that go with each sound. */
#ifndef LANTERN_SPARKS_H
#define LANTERN_SPARKS_H

#include "media.h"

#include <ce/fx.h>

struct sparks {
    ce_particles *particles;
    ce_particle_effect effects[SOUND_COUNT];
};

ce_result sparks_create(struct sparks *sparks, ce_context *context);

static inline void sparks_add(const struct sparks *sparks, enum sound sound, ce_vec2 position) {
    ce_particles_burst(sparks->particles, sparks->effects[sound], position);
}

#endif
