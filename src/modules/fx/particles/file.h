/* An effect's JSON file, as a kind of asset. */
#ifndef CEI_FX_PARTICLES_FILE_H
#define CEI_FX_PARTICLES_FILE_H

#include <ce/fx/particles.h>

typedef struct cei_particle_file {
    ce_particle_desc parts[CE_PARTICLE_PART_LIMIT]; /* With their defaults filled in. */
    size_t count;

    /* What the parts point to. The file also owns their textures. */
    ce_color colors[CE_PARTICLE_PART_LIMIT][CE_PARTICLE_KEY_LIMIT];
    float scales[CE_PARTICLE_PART_LIMIT][CE_PARTICLE_KEY_LIMIT];
    const ce_animation_sheet *sheets[CE_PARTICLE_PART_LIMIT];
} cei_particle_file;

/* Its values are cei_particle_file. */
extern const ce_asset_kind cei_particle_file_kind;

#endif
