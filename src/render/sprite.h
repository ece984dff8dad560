/* What the draws that are made of sprites share. */
#ifndef CEI_RENDER_SPRITE_H
#define CEI_RENDER_SPRITE_H

#include <ce/sprite.h>

#include "render/pass.h"

/* A sprite with its handles resolved and checked. */
typedef struct cei_resolved_sprite {
    cei_draw draw;    /* Of a still one. */
    ce_region source; /* In the texture. */
    ce_vec2 unit;
} cei_resolved_sprite;

ce_result cei_sprite_resolve(ce_pass *pass, const ce_sprite *sprite, const ce_parameter *parameters,
                             size_t count, cei_resolved_sprite *resolved);

/* Adds it with the pose, the tint and the flips of `sprite`. */
ce_result cei_sprite_add(ce_pass *pass, const ce_sprite *sprite, cei_resolved_sprite *resolved);

#endif
