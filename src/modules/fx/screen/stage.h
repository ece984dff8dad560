/* A stage is one pass that applies several effects. An effect joins the latest stage if its turn in
 * that has not passed, and otherwise begins another, which captures what the earlier ones drew. */
#ifndef CEI_FX_STAGE_H
#define CEI_FX_STAGE_H

#include "modules/fx/common/state.h"

/* In their order within a stage. Those before the vignette read the picture. */
typedef enum cei_stage_turn {
    CEI_TURN_BLOOM,
    CEI_TURN_BLUR,
    CEI_TURN_GRADE,
    CEI_TURN_VIGNETTE,
    CEI_TURN_FADE,
    /* A fade to a picture has a stage to itself. The picture may still be loading, and the draw
     * that is then skipped must not be the one that brings the screen back. */
    CEI_TURN_PICTURE
} cei_stage_turn;

/* The extension of that pass. The members from `source` on are the uniforms of fx_stage.frag.glsl,
 * and a null texture is left out. */
typedef struct cei_stage {
    ce_fx *fx;
    ce_pass *pass;
    ce_region viewport;
    cei_stage_turn turn; /* Of its latest effect. */
    ce_filter source_filter;
    bool has_lut, is_drawn;

    ce_texture source, glow, picture;
    ce_rect source_area;
    float glow_strength, lut_amount;
    ce_mat4 grade;
    ce_vec3 vignette_color, fade_color, fade_line;
    float vignette_strength;
    ce_rect fade_ring;
} cei_stage;

/* Finds or begins the stage for an effect on the viewport of `pass`, which is a pass of a frame. */
ce_result cei_stage_open(ce_fx *fx, ce_pass *pass, cei_stage_turn turn, cei_stage **stage);

/* Gives the stage a lookup table, which the game may then release. */
ce_result cei_stage_set_lut(cei_stage *stage, ce_texture lut, float amount);

/* Draws the stage now, and not when the frame ends. No effect can join it afterwards. */
ce_result cei_stage_draw(cei_stage *stage);

/* filters.c. These add the passes that come before a stage's own. */

/* Sets `glow` to the bright parts of its source, spread out. */
ce_result cei_stage_add_glow(cei_stage *stage, float threshold, float spread);

/* Replaces its source with a blurred one. `sigma` is in pixels. */
ce_result cei_stage_add_blur(cei_stage *stage, float sigma);

#endif
