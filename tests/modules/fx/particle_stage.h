/* A particle system on the depot's sequential run, in a picture of 128x96 pixels. */
#ifndef TEST_FX_PARTICLE_STAGE_H
#define TEST_FX_PARTICLE_STAGE_H

#include "modules/assets/depot.h"

#include <ce/fx.h>

#include <math.h>

extern ce_particles *particles;

/* Unless `run` says otherwise, a step takes 100 ms. `system` may be NULL. */
void stage_begin(rig_desc run, const ce_particles_desc *system);

#define act(call) assert_ok(as_simulation(call))

ce_particle_effect stage_effect(ce_particle_desc part);
ce_emitter stage_emitter(ce_particle_effect effect, ce_emit_desc desc);

/* Takes that many steps, and draws the particles with the default camera. */
void stage_show(int steps);

/* How many pixels are not black. */
int stage_count_lit(void);

/* The centre of the picture's green light within the region. */
ce_vec2 stage_centre_in(ce_region region);
ce_vec2 stage_centre(void);

#define assert_centre(want_x, want_y, tolerance)   \
    do {                                           \
        const ce_vec2 centre_ = stage_centre();    \
        assert_near(centre_.x, want_x, tolerance); \
        assert_near(centre_.y, want_y, tolerance); \
    } while (0)

#endif
