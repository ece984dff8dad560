/* A lit pass draws its colours into a target. When the frame ends:
 *
 *   casters -> shadow atlas -> light buffer -> colours times light -> the screen
 *                          \-> relief ------> colours, where a material has a normal map
 *
 * The light buffer is a grid of texels that lies upright in the world and covers the view. Each
 * light that has shadows gets a tile of the atlas, in which every edge near it adds up what it
 * hides. So a light costs one texture fetch, however soft its shadows are. */
#ifndef CEI_FX_LIT_H
#define CEI_FX_LIT_H

#include "modules/fx/common/state.h"

/* The extension of a lit pass. */
typedef struct cei_lit {
    ce_fx *fx;
    size_t slot;    /* Of its lists. */
    ce_vec2 origin; /* Of the light buffer, in the world. */
    float texel;    /* Its side, in the world. */
    int width, height;
    float seen_width, seen_height; /* The texels beyond are out of view. Both are even. */
    float wall_depth;              /* In texels. */
    ce_pass *output, *light_pass, *relief_pass;
} cei_lit;

static inline cei_light_lists *cei_lit_lists(const cei_lit *lit) {
    return &lit->fx->lists.items[lit->slot];
}

/* lit_pass.c */

/* For a draw. It is misuse if the pass is not lit. */
ce_result cei_lit_of(ce_pass *pass, const char *call, cei_lit **lit);

/* The pass in which this one's picture shows: itself, unless it is lit. */
ce_result cei_lit_find_output(ce_pass *pass, ce_pass **output);

/* From the space that the pass draws in to texels, now and one step ago. */
void cei_lit_get_transforms(const cei_lit *lit, const ce_pass *pass, cei_affine to_texels[2]);

/* Far enough for any light that is in view, and near enough that no square overflows. */
#define CEI_LIT_FARTHEST 1e12f

/* casters.c. Adds the outlines of every source within `area` to the casters. */
ce_result cei_lit_search_sources(const cei_lit *lit, ce_pass *pass, ce_rect area);

/* shadows.c. Fills the list of shadows, and marks the lights that need a tile. */
ce_result cei_lit_find_shadows(const cei_lit *lit, ce_pass *pass);

/* atlas.c */

typedef struct cei_shadow_atlas {
    ce_texture texture;
    int width, height;
    float
        scale; /* Its texels to one of the light buffer. Below 1 if that is the only way to fit. */
} cei_shadow_atlas;

/* Gives those lights their tiles, and draws the shadows in them. */
ce_result cei_lit_draw_atlas(const cei_lit *lit, ce_frame_writer *frame, cei_shadow_atlas *atlas);

/* lights.c. Fills the light buffer and the relief. */
ce_result cei_lit_draw_lights(const cei_lit *lit, const cei_shadow_atlas *atlas);

/* Instances on their way into one batch, now and one step ago. */
typedef struct cei_instance_queue {
    ce_pass *pass;
    ce_mesh mesh;
    size_t count;
    bool moves;
    ce_instance items[2][64];
} cei_instance_queue;

ce_result cei_instance_queue_flush(cei_instance_queue *queue);

/* Takes the instances that were written at `count`. */
ce_result cei_instance_queue_advance(cei_instance_queue *queue);

#endif
