/* What the draws that are made of sprites share. */
#ifndef CEI_RENDER_SPRITE_H
#define CEI_RENDER_SPRITE_H

#include <ce/sprite.h>

#include "render/pass.h"

/* A sprite with its handles resolved and checked. */
typedef struct cei_resolved_sprite {
    cei_draw draw; /* Of a still one. */
    cei_cut cut;
    bool is_placeholder; /* The cut is all of its texture, at the size that was asked for. */
    bool was_replaced;   /* Its texture may have shrunk under the game. */
} cei_resolved_sprite;

ce_result cei_sprite_resolve(ce_pass *pass, const ce_sprite *sprite, const ce_parameter *parameters,
                             size_t count, cei_resolved_sprite *resolved);

/* Adds it with the pose, the tint and the flips of `sprite`. */
ce_result cei_sprite_add(ce_pass *pass, const ce_sprite *sprite,
                         const cei_resolved_sprite *resolved);

/* For many sprites of one texture that differ only in place and source, as glyphs do. Once `like`
 * has been drawn, this gives room for up to `count` more still records with its `bits`, or returns
 * 0. */
size_t cei_sprite_claim_run(ce_pass *pass, const ce_sprite *like, size_t count,
                            ce_sprite_record **records, uint32_t *bits);

#endif
