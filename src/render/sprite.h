/* What the draws that are made of sprites share. */
#ifndef CEI_RENDER_SPRITE_H
#define CEI_RENDER_SPRITE_H

#include "render/pass.h"

/* Resolves the sprite's handles, and finds the part of the texture that it shows. `source` is valid
 * until the next is found. */
ce_result cei_sprite_resolve(ce_pass *pass, const ce_sprite *sprite, cei_source **source,
                             cei_cut *cut);

/* Adds that part with the pose, the colours and the flips of `sprite`. It sorts by `foot`. */
ce_result cei_sprite_add(ce_pass *pass, const ce_sprite *sprite, const cei_source *source,
                         cei_cut cut, ce_vec2 foot);

#endif
