/* What a lit pass collects until the frame ends. Lengths are in texels of its light buffer. */
#ifndef CEI_FX_LISTS_H
#define CEI_FX_LISTS_H

#include <ce/fx/lighting.h>
#include <ce/memory.h>

#include "base/affine.h"

/* A point now, and one step ago. */
typedef struct cei_moving_point {
    ce_vec2 at[2];
} cei_moving_point;

typedef struct cei_light {
    cei_moving_point position;
    float direction[2];
    float radius, size, height, cone;
    ce_vec3 color;
    bool no_shadows;
    ce_region texels; /* Those that it may light. All four numbers are even. */
    bool has_tile;    /* Something casts a shadow from it. */
    ce_vec2 tile;     /* Where the corner of `texels` is in the atlas. */
} cei_light;

/* Solid ones run clockwise. */
typedef struct cei_caster {
    size_t first, count;
    ce_outline_kind kind;
    float radius;
} cei_caster;

typedef struct cei_caster_source {
    ce_outlines outlines;
    size_t layer, names; /* Where the copies of its strings start in `text`. */
    cei_affine to_texels[2];
} cei_caster_source;

/* What one edge hides from one light. Its shadow is on its right. */
typedef struct cei_shadow {
    uint32_t light;
    uint32_t from, to; /* Among the points. A circle has its centre in both. */
    float radius;      /* Of a circle. */
    bool enters;       /* Light goes into a solid here, so the shadow sets in slowly. */
} cei_shadow;

/* All zero is empty. */
typedef struct cei_light_lists {
    CE_ARRAY(cei_light) lights;
    CE_ARRAY(cei_caster) casters;
    CE_ARRAY(cei_moving_point) points;
    CE_ARRAY(cei_caster_source) sources;
    CE_ARRAY(char) text;
    CE_ARRAY(cei_shadow) shadows;
    CE_ARRAY(uint64_t) bands; /* For finding the lights near a caster. */
    int atlas_step;           /* The atlas's size in the last frame. */
} cei_light_lists;

static inline void cei_light_lists_free(const cei_light_lists *lists,
                                        const ce_allocator *allocator) {
    ce_free(allocator, lists->lights.items);
    ce_free(allocator, lists->casters.items);
    ce_free(allocator, lists->points.items);
    ce_free(allocator, lists->sources.items);
    ce_free(allocator, lists->text.items);
    ce_free(allocator, lists->shadows.items);
    ce_free(allocator, lists->bands.items);
}

#endif
