/* The effects that look at many pixels. They work on small copies of the picture. */
#include "modules/fx/screen/stage.h"

#include <math.h>

enum {
    GLOW_ROWS = 180, /* Across the window, so that a glow looks the same at any resolution. */
    GLOW_LEVELS = 4,
    MOST_TAPS = 32
};

/* A copy of the viewport at some size. */
typedef struct level {
    int width, height;
    ce_texture texture;
} level;

static level level_of(ce_region viewport, float factor) {
    return (level){(int)ceilf((float)viewport.width / factor),
                   .height = (int)ceilf((float)viewport.height / factor)};
}

static ce_result draw_level(const cei_stage *stage, const char *label, level *to,
                            cei_fx_program program, const ce_parameter *parameters, size_t count) {
    ce_fx *fx = stage->fx;
    const ce_target_desc desc = {label, to->width, to->height, .high_range = true};
    CE_TRY(cei_fx_targets_take(&fx->targets, desc, &to->texture));
    ce_pass *pass = ce_frame_begin_pass(ce_pass_get_frame(stage->pass),
                                        &(ce_pass_desc){label, .target = to->texture});
    fx->end_of_stage = pass;
    return cei_fx_draw(pass, &fx->programs, program, parameters, count);
}

/* A threshold of -1 keeps everything. */
static ce_result shrink(const cei_stage *stage, const char *label, float factor, float threshold,
                        level *to) {
    *to = level_of(stage->viewport, factor);
    const float taps = fminf(ceilf(factor / 2), MOST_TAPS);
    const ce_rect area = stage->source_area;
    const ce_parameter parameters[] = {
        ce_parameter_texture("source", stage->source, NULL), cei_fx_rect_parameter("area", area),
        ce_parameter_vec2("spacing", (ce_vec2){area.width / (float)to->width / taps,
                                               area.height / (float)to->height / taps}),
        ce_parameter_int("taps", (int32_t)taps), ce_parameter_float("threshold", threshold)};
    return draw_level(stage, label, to, CEI_FX_SHRINK, parameters, CE_COUNT_OF(parameters));
}

static ce_result smooth(const cei_stage *stage, ce_texture fine, ce_texture coarse, float share,
                        level *to) {
    const ce_parameter parameters[] = {ce_parameter_texture("fine", fine, NULL),
                                       ce_parameter_texture("coarse", coarse, NULL),
                                       ce_parameter_float("coarse_share", share)};
    return draw_level(stage, "bloom", to, CEI_FX_TENT, parameters, CE_COUNT_OF(parameters));
}

/* It halves the picture a few times, and mixes the levels on the way back up. A wider glow starts
 * from a smaller picture, by whole halvings, and takes more from the smaller levels in between. */
ce_result cei_stage_add_glow(cei_stage *stage, float threshold, float spread) {
    const ce_view *view = ce_pass_get_view(stage->pass);
    const float rows = fminf((float)view->pixel_width, (float)view->pixel_height);
    const float halvings = floorf(log2f(spread));
    const float factor = fmaxf(rows / GLOW_ROWS * exp2f(halvings), 1);
    const float share = 0.65f + 0.3f * (log2f(spread) - halvings);
    level levels[GLOW_LEVELS];
    CE_TRY(shrink(stage, "bloom", factor, threshold, &levels[0]));
    for (int i = 1; i < GLOW_LEVELS; i++) {
        levels[i] = level_of(stage->viewport, factor * (float)(1 << i));
        CE_TRY(smooth(stage, levels[i - 1].texture, stage->fx->programs.blank, 0, &levels[i]));
    }
    for (int i = GLOW_LEVELS - 2; i >= 0; i--)
        CE_TRY(smooth(stage, levels[i].texture, levels[i + 1].texture, share, &levels[i]));
    stage->glow = levels[0].texture;
    return CE_OK;
}

ce_result cei_stage_add_blur(cei_stage *stage, float sigma) {
    sigma = fminf(sigma, fmaxf((float)stage->viewport.width, (float)stage->viewport.height));
    /* Powers of two, so that a blur which grows keeps its targets for a while. */
    const float factor = exp2f(fmaxf(floorf(log2f(sigma / 1.5f)), 0));
    /* Shrinking and enlarging blur a little by themselves. */
    const float left = sqrtf(sigma * sigma / (factor * factor) - (factor > 1 ? 0.25f : 0));
    level small;
    CE_TRY(shrink(stage, "blur", factor, -1, &small));
    for (int axis = 0; axis < 2; axis++) {
        const ce_vec2 texel = {axis ? 0 : 1 / (float)small.width,
                               axis ? 1 / (float)small.height : 0};
        const ce_parameter parameters[] = {ce_parameter_texture("source", small.texture, NULL),
                                           ce_parameter_vec2("texel", texel),
                                           ce_parameter_float("sigma", left)};
        CE_TRY(
            draw_level(stage, "blur", &small, CEI_FX_GAUSS, parameters, CE_COUNT_OF(parameters)));
    }
    stage->source = small.texture;
    stage->source_area = (ce_rect){0, 0, 1, 1};
    stage->source_filter = CE_FILTER_LINEAR;
    return CE_OK;
}
