/* One part of an effect, in the form that emitting and drawing need. */
#ifndef CEI_FX_PARTICLES_PART_H
#define CEI_FX_PARTICLES_PART_H

#include <ce/fx/particles.h>

enum {
    CEI_CURVE_SIZE = 33, /* The entries of a curve that is eased. */
    CEI_TRAIL_SEGMENTS = 8,
    CEI_PART_PARAMETERS = 27
};

typedef struct cei_particle_part {
    ce_particle_desc desc; /* With its defaults filled in, and with no pointers. */
    ce_clip clip;          /* Its sheet is held. That is NULL if the part has no clip. */
    ce_texture texture;    /* Held. */

    ce_data_range size;
    float colors[CEI_CURVE_SIZE][4]; /* Premultiplied. */
    float scales[CEI_CURVE_SIZE];
    size_t color_count, scale_count;
    /* Each frame has its texture coordinates, and then its rectangle for a size of 1. */
    ce_rect frames[2 * CE_PARTICLE_FRAME_LIMIT];
    size_t frame_count;
    float clip_seconds;
    ce_vec2 half_texel; /* In texture coordinates. */

    uint32_t trail_segments;
    float reach;       /* No pixel is further from its emitter, at a scale of 1. */
    float coast;       /* How far a starting speed of 1 can take a particle. */
    size_t first_seen; /* While it is drawn: the index of its first emission, plus one. */
} cei_particle_part;

/* `desc` has passed cei_particle_desc_resolve(). On failure the part holds nothing. */
ce_result cei_part_init(cei_particle_part *part, ce_context *context, const ce_particle_desc *desc);
void cei_part_free(cei_particle_part *part, ce_context *context);

/* Takes the latest version of its texture or sheet. */
ce_result cei_part_follow(cei_particle_part *part, ce_context *context);

/* The shaders' uniforms. Their arrays point into `part`. */
void cei_part_get_parameters(const cei_particle_part *part, float snap, float sort_y,
                             ce_parameter parameters[CEI_PART_PARAMETERS]);

#endif
