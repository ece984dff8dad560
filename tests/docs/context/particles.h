#include "common.h"

#include <ce/fx.h>

extern ce_assets *assets;
extern ce_particles *particles;
extern ce_particle_effect hit, fire;
extern ce_vec2 position;
extern float angle;
