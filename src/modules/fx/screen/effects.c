/* Checks each effect's values, and turns them into the uniforms of a stage. */
#include <ce/fx/screen_effects.h>

#include "base/check.h"
#include "modules/fx/screen/stage.h"

#include <math.h>

/* Leaves `stage` NULL if there is nothing to do. `sum` is of all the effect's numbers. */
static ce_result open_effect(ce_fx *fx, ce_pass *pass, cei_stage_turn turn, float sum, bool shows,
                             cei_stage **stage) {
    static const char *const names[] = {"bloom", "blur", "grade", "vignette", "fade", "fade"};
    CE_TRY(ce_pass_get_extension(pass, NULL, &(void *){NULL}));
    CEI_REQUIRE_AS(fx, "fx");
    if (!ce_pass_get_frame(pass))
        return ce_fail(CE_ERROR_STATE, "it needs a pass of a frame, not a paint pass or a part");
    if (!isfinite(sum))
        return ce_pass_skip_draw(
            pass, ce_fail(CE_ERROR_ARGUMENT, "a %s has a value that is not finite", names[turn]));
    cei_stage *opened = NULL;
    if (shows) CE_TRY(cei_stage_open(fx, pass, turn, &opened));
    *stage = opened;
    return CE_OK;
}

ce_result ce_fx_bloom(ce_fx *fx, ce_pass *pass, float strength, const ce_bloom *bloom) {
    const ce_bloom given = bloom ? *bloom : (ce_bloom){0};
    cei_stage *stage = NULL;
    ce_result result = open_effect(fx, pass, CEI_TURN_BLOOM,
                                   strength + given.threshold + given.spread, strength > 0, &stage);
    if (stage) {
        stage->glow_strength = strength;
        result = cei_stage_add_glow(stage, given.threshold != 0 ? given.threshold : 0.7f,
                                    given.spread != 0 ? ce_clamp(given.spread, 0.5f, 4) : 1);
    }
    return ce_pass_fail(pass, __func__, result);
}

ce_result ce_fx_blur(ce_fx *fx, ce_pass *pass, float radius) {
    const float sigma = radius / 2 * ce_pass_get_view(pass)->scale;
    cei_stage *stage = NULL;
    ce_result result = open_effect(fx, pass, CEI_TURN_BLUR, radius, sigma > 0.2f, &stage);
    if (stage) result = cei_stage_add_blur(stage, sigma);
    return ce_pass_fail(pass, __func__, result);
}

/* It takes premultiplied colours, so its last column is scaled by alpha. */
static ce_mat4 matrix_of(const ce_grade *grade) {
    static const float luma[] = {0.2126f, 0.7152f, 0.0722f};
    const float exposure = exp2f(ce_clamp(grade->exposure, -16, 16));
    const float contrast = ce_clamp(1 + grade->contrast, 0, 256);
    const float saturation = ce_clamp(1 + grade->saturation, 0, 256);
    const uint8_t tint[] = {grade->tint.r, grade->tint.g, grade->tint.b};
    ce_mat4 matrix = ce_mat4_identity();
    for (int row = 0; row < 3; row++) {
        const float tinted = ce_lerp(1, (float)tint[row] / 255, (float)grade->tint.a / 255);
        for (int column = 0; column < 3; column++)
            matrix.m[4 * column + row] = tinted *
                                         ce_lerp(luma[column], row == column ? 1 : 0, saturation) *
                                         contrast * exposure;
        matrix.m[12 + row] = tinted * (1 - contrast) / 2;
    }
    return matrix;
}

/* An asset that is still loading has no size yet, and is left out until it has. */
static ce_result check_lut(const ce_fx *fx, ce_texture lut, bool *usable) {
    ce_vec2 size = {0, 0};
    const ce_result result = ce_texture_get_size(fx->context, lut, &size);
    *usable = result == CE_OK && size.y >= 2 && size.x == size.y * size.y;
    if (result != CE_OK || *usable || size.x <= 1) return result;
    return ce_fail(CE_ERROR_FORMAT,
                   "a lookup table of %g by %g is not a row of squares, such as 256 by 16",
                   (double)size.x, (double)size.y);
}

ce_result ce_fx_grade(ce_fx *fx, ce_pass *pass, const ce_grade *grade) {
    const ce_grade given = grade ? *grade : (ce_grade){0};
    bool has_lut = false;
    if (fx && given.lut_amount > 0)
        CE_TRY(ce_pass_fail(pass, __func__, check_lut(fx, given.lut, &has_lut)));
    const bool shows = given.exposure != 0 || given.contrast != 0 || given.saturation != 0 ||
                       given.tint.a > 0 || has_lut;
    cei_stage *stage = NULL;
    ce_result result = open_effect(
        fx, pass, CEI_TURN_GRADE,
        given.exposure + given.contrast + given.saturation + given.lut_amount, shows, &stage);
    if (stage) stage->grade = matrix_of(&given);
    if (stage && has_lut) result = cei_stage_set_lut(stage, given.lut, fminf(given.lut_amount, 1));
    return ce_pass_fail(pass, __func__, result);
}

ce_result ce_fx_vignette(ce_fx *fx, ce_pass *pass, float strength, ce_color color) {
    cei_stage *stage = NULL;
    const ce_result result =
        open_effect(fx, pass, CEI_TURN_VIGNETTE, strength, strength > 0, &stage);
    if (stage) {
        stage->vignette_color = cei_fx_rgb(color, 1);
        stage->vignette_strength = strength;
    }
    return ce_pass_fail(pass, __func__, result);
}

/* In pixels of the viewport. */
static ce_vec2 find_center(const cei_stage *stage, const ce_pass *pass, const ce_vec2 *center) {
    const ce_region viewport = stage->viewport;
    if (!center) return (ce_vec2){(float)viewport.width / 2, (float)viewport.height / 2};
    const ce_view *view = ce_pass_get_view(pass);
    const ce_vec2 logical = ce_camera_world_to_screen(ce_pass_get_camera(pass), view, *center);
    return (ce_vec2){ce_clamp(logical.x * view->scale - (float)viewport.x, -1e5f, 1e5f),
                     ce_clamp(logical.y * view->scale - (float)viewport.y, -1e5f, 1e5f)};
}

/* The edge starts just outside the picture and ends just past it. A pixel is covered by how far the
 * edge has passed it, in widths of the edge. */
static void shape_fade(cei_stage *stage, const ce_pass *pass, float amount, const ce_fade *fade) {
    const ce_vec2 size = {(float)stage->viewport.width, (float)stage->viewport.height};
    const ce_vec2 way = ce_vec2_from_angle(fade->direction);
    const ce_vec2 across = {way.x * size.x, way.y * size.y};
    const ce_vec2 center = find_center(stage, pass, fade->center);
    const ce_vec2 corner = {fmaxf(center.x, size.x - center.x), fmaxf(center.y, size.y - center.y)};
    const float travel =
        fade->kind == CE_FADE_WIPE ? fabsf(across.x) + fabsf(across.y) : ce_vec2_length(corner);
    const float edge = fmaxf(ce_clamp(fade->softness, 0, 16) * travel, 1);
    const float passed = amount * (travel + edge);
    if (fade->kind == CE_FADE_WIPE) {
        const float start = fminf(across.x, 0) + fminf(across.y, 0);
        stage->fade_line = (ce_vec3){-across.x / edge, -across.y / edge, (passed + start) / edge};
    } else {
        stage->fade_line = (ce_vec3){0, 0, (passed - travel) / edge};
        stage->fade_ring =
            (ce_rect){center.x / size.x, center.y / size.y, size.x / edge, size.y / edge};
    }
}

ce_result ce_fx_fade(ce_fx *fx, ce_pass *pass, float amount, const ce_fade *fade) {
    const ce_fade given = fade ? *fade : (ce_fade){0};
    if ((unsigned)given.kind > CE_FADE_IRIS)
        return ce_pass_fail(pass, __func__,
                            ce_fail(CE_ERROR_ARGUMENT, "the kind %d is unknown", (int)given.kind));
    const float sum = amount + given.direction + given.softness +
                      (given.center ? given.center->x + given.center->y : 0);
    cei_stage *stage = NULL;
    ce_result result = open_effect(fx, pass, given.picture.id ? CEI_TURN_PICTURE : CEI_TURN_FADE,
                                   sum, amount > 0, &stage);
    if (stage) {
        stage->picture = given.picture;
        stage->fade_color = cei_fx_rgb(given.color, given.picture.id ? 0 : 1);
        stage->fade_line.z = fminf(amount, 1);
        if (given.kind != CE_FADE_EVEN && amount < 1) shape_fade(stage, pass, amount, &given);
        if (given.picture.id) result = cei_stage_draw(stage);
    }
    return ce_pass_fail(pass, __func__, result);
}

static ce_result finish_capture(void *fx, ce_pass *pass) {
    (void)pass;
    return cei_fx_finished(*(ce_fx **)fx, CE_OK);
}

/* The extension makes sure that the target is given back when the frame ends. */
static ce_result capture(ce_fx *fx, ce_pass *pass, ce_texture *picture) {
    CEI_REQUIRE_AS(fx, "fx");
    CE_TRY(cei_fx_extend(fx, pass, finish_capture, &fx, sizeof(ce_fx *), &(void *){NULL}));
    CE_TRY(cei_fx_targets_take(&fx->targets, (ce_target_desc){.label = "captured"}, picture));
    return ce_pass_capture(pass, *picture, &(bool){false});
}

ce_texture ce_fx_capture(ce_fx *fx, ce_frame_writer *frame) {
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "capture"});
    ce_texture picture = {0};
    const ce_result result = pass ? capture(fx, pass, &picture) : CE_ERROR_STATE;
    if (pass) ce_pass_fail(pass, __func__, result);
    return result == CE_OK ? picture : (ce_texture){0};
}
