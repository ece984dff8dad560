#include "modules/fx/screen/stage.h"

#include "modules/fx/lights/lit.h"

#include <string.h>

static cei_fx_program program_of(const cei_stage *stage) {
    if (stage->has_lut || stage->picture.id) return CEI_FX_EVERYTHING;
    return stage->glow.id ? CEI_FX_BLOOM : stage->source.id ? CEI_FX_GRADE : CEI_FX_OVERLAY;
}

static ce_parameter texture_or_blank(const cei_stage *stage, const char *name, ce_texture texture,
                                     const ce_sampler *sampler) {
    return ce_parameter_texture(name, texture.id ? texture : stage->fx->programs.blank, sampler);
}

ce_result cei_stage_draw(cei_stage *stage) {
    ce_pass *pass = stage->pass;
    const ce_vec3 vignette = stage->vignette_color;
    const bool is_opaque = stage->source.id && !ce_pass_get_target(pass).id;
    const ce_parameter parameters[] = {
        texture_or_blank(stage, "source", stage->source,
                         &(ce_sampler){.filter = stage->source_filter}),
        cei_fx_rect_parameter("source_area", stage->source_area),
        ce_parameter_float("least_alpha", is_opaque ? 1 : 0),
        texture_or_blank(stage, "glow", stage->glow, NULL),
        ce_parameter_float("glow_strength", stage->glow_strength),
        ce_parameter_mat4("grade", stage->grade),
        ce_parameter_float("lut_amount", stage->lut_amount),
        ce_parameter_vec4("vignette", vignette.x, vignette.y, vignette.z, stage->vignette_strength),
        ce_parameter_vec3("fade_color", stage->fade_color),
        texture_or_blank(stage, "picture", stage->picture, NULL),
        cei_fx_rect_parameter("picture_area", cei_fx_area(pass)),
        ce_parameter_vec3("fade_line", stage->fade_line),
        cei_fx_rect_parameter("fade_ring", stage->fade_ring)};
    stage->is_drawn = true;
    return cei_fx_draw(pass, &stage->fx->programs, program_of(stage), parameters,
                       CE_COUNT_OF(parameters));
}

static ce_result finish(void *data, ce_pass *pass) {
    (void)pass;
    cei_stage *stage = data;
    return cei_fx_finished(stage->fx, stage->is_drawn ? CE_OK : cei_stage_draw(stage));
}

/* A pass keeps its parameters alive, so the stage moves to one that has the table as a parameter.
 */
ce_result cei_stage_set_lut(cei_stage *stage, ce_texture lut, float amount) {
    const ce_parameter table =
        ce_parameter_texture("lut", lut, &(ce_sampler){.filter = CE_FILTER_LINEAR});
    const ce_pass_desc desc = {"effects", ce_pass_get_camera(stage->pass),
                               .target = ce_pass_get_target(stage->pass), .parameters = &table,
                               .parameter_count = 1};
    ce_pass *pass = ce_frame_begin_pass(ce_pass_get_frame(stage->pass), &desc);
    if (!pass) return CE_ERROR_STATE;
    stage->fx->end_of_stage = stage->pass = pass;
    stage->has_lut = true;
    stage->lut_amount = amount;
    return CE_OK;
}

/* Puts back what was captured outside the stage's viewport. */
static ce_result restore_surroundings(const ce_pass *of, const cei_stage *stage) {
    ce_pass *pass =
        ce_frame_begin_pass(ce_pass_get_frame(of),
                            &(ce_pass_desc){"around an effect", .target = ce_pass_get_target(of)});
    const ce_view *view = ce_pass_get_view(of);
    const ce_vec2 size = {(float)view->pixel_width / view->scale,
                          (float)view->pixel_height / view->scale};
    const ce_rect in = stage->source_area;
    const ce_vec2 rings[2][4] = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                 {{in.x, in.y},
                                  {in.x + in.width, in.y},
                                  {in.x + in.width, in.y + in.height},
                                  {in.x, in.y + in.height}}};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5,
                                       4, 5, 6, 6, 5, 7, 6, 7, 0, 0, 7, 1};
    ce_vertex vertices[8];
    for (int i = 0; i < 8; i++) {
        const ce_vec2 uv = rings[i % 2][i / 2];
        vertices[i] = (ce_vertex){{uv.x * size.x, uv.y * size.y, 0}, uv, {255, 255, 255, 255}};
    }
    return ce_draw_mesh(pass, &(ce_mesh){.vertices = vertices,
                                         .vertex_count = CE_COUNT_OF(vertices),
                                         .indices = indices,
                                         .index_count = CE_COUNT_OF(indices),
                                         .texture = stage->source});
}

/* Only bloom has a use for colours beyond white, which are slower to draw. */
static ce_result capture(ce_pass *pass, cei_stage *stage) {
    ce_target_desc desc = {"before an effect", .high_range = stage->turn == CEI_TURN_BLOOM};
    if (ce_pass_get_target(pass).id) {
        desc.width = ce_pass_get_view(pass)->pixel_width;
        desc.height = ce_pass_get_view(pass)->pixel_height;
    }
    CE_TRY(cei_fx_targets_take(&stage->fx->targets, desc, &stage->source));
    bool all = false;
    CE_TRY(ce_pass_capture(pass, stage->source, &all));
    stage->source_area = cei_fx_area(pass);
    if (all) CE_TRY(restore_surroundings(pass, stage));
    return CE_OK;
}

static bool can_join(const cei_stage *latest, const cei_stage *wanted, const ce_pass *pass) {
    return latest->turn < wanted->turn && wanted->turn >= CEI_TURN_GRADE &&
           wanted->turn != CEI_TURN_PICTURE &&
           ce_pass_get_target(latest->pass).id == ce_pass_get_target(pass).id &&
           memcmp(&latest->viewport, &wanted->viewport, sizeof wanted->viewport) == 0;
}

ce_result cei_stage_open(ce_fx *fx, ce_pass *pass, cei_stage_turn turn, cei_stage **stage) {
    CE_TRY(cei_lit_find_output(pass, &pass));
    ce_frame_writer *frame = ce_pass_get_frame(pass);
    cei_stage fresh = {fx, .viewport = cei_fx_viewport(pass), .turn = turn,
                       .grade = ce_mat4_identity()};
    *stage = fx->end_of_stage == ce_frame_get_last_pass(frame) ? fx->stage : NULL;
    if (*stage && can_join(*stage, &fresh, pass)) {
        (*stage)->turn = turn;
        return CE_OK;
    }
    /* Only its viewport matters, so it need not move. */
    ce_camera camera = *ce_pass_get_camera(pass);
    camera.has_previous = false;
    const ce_pass_desc desc = {"effects", &camera, .target = ce_pass_get_target(pass)};
    const ce_result captured = turn < CEI_TURN_VIGNETTE ? capture(pass, &fresh) : CE_OK;
    if (captured != CE_OK) {
        /* The frame may go on with no finisher to give the target back. */
        if (fx->unfinished == 0) cei_fx_targets_end_frame(&fx->targets);
        return captured;
    }
    fresh.pass = ce_frame_begin_pass(frame, &desc);
    void *copy = NULL;
    CE_TRY(cei_fx_extend(fx, fresh.pass, finish, &fresh, sizeof fresh, &copy));
    fx->stage = *stage = copy;
    fx->end_of_stage = fresh.pass;
    return CE_OK;
}
