#include "render/pass.h"

#include "base/matrix.h"

#include <math.h>
#include <string.h>

static void reset(ce_pass *pass, cei_frame *frame, cei_recorder *recorder) {
    /* Other threads read it to refuse a draw, so it is written only once. */
    if (!pass->frame) pass->frame = frame;
    pass->recorder = recorder;
    pass->head.table = &recorder->pins;
    pass->head.live_epoch = (const uint64_t *)&recorder->table->epoch;
    pass->head.interpolates = frame->interpolates;
    pass->head.cursor = NULL;
    pass->block = NULL;
    pass->head.room = pass->taken_bytes = 0;
    pass->batch_open = pass->head.moving = pass->head.cuts = false;
    pass->batches.count = pass->reads.count = pass->sorted.count = 0;
    pass->pen = (cei_pen){.sort_y = NAN};
    pass->clips = NULL;
    pass->clips_end = &pass->clips;
    pass->glides = NULL;
    pass->last_look = NULL;
    pass->last_staged_state = NULL;
    pass->look_stamp = ++recorder->stamps;
    cei_pass_restamp(pass);
}

ce_result cei_pass_pin_texture(ce_pass *pass, ce_texture handle, cei_texture **texture) {
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(pass->recorder, &cei_texture_type, handle.id, &pin));
    cei_version version;
    CE_TRY(cei_recorder_follow(pass->recorder, pin->entry, &version));
    *texture = version.entry->payload;
    return CE_OK;
}

static ce_result set_target(ce_pass *pass, ce_texture handle, cei_pass_setup *setup) {
    const cei_frame *frame = pass->frame;
    setup->view = frame->view;
    if (handle.id == 0 && !frame->is_painting) return CE_OK;
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(pass->recorder, &cei_texture_type, handle.id, &pin));
    if (cei_resource_is_proxy(pin->entry))
        return ce_fail(CE_ERROR_ARGUMENT, "'%s' is an asset or another proxy, and takes no draws",
                       ((const cei_proxy *)pin->entry->payload)->label);
    cei_texture *target = pin->entry->payload;
    if (target->is_target == frame->is_painting)
        return ce_fail(CE_ERROR_ARGUMENT,
                       target->is_target
                           ? "'%s' is a target, which keeps nothing: paint on a canvas"
                           : "'%s' is no target: draw on it with ce_paint_begin()",
                       target->label);
    setup->target = target;
    setup->view = cei_frame_view_of(frame, target);
    return CE_OK;
}

static ce_result report(const ce_pass *pass, ce_result result) {
    return cei_problems_report(pass->frame->render->resources->problems, result);
}

/* For a problem that the pass is begun in spite of. */
static ce_result report_setup(const ce_pass *pass, const cei_pass_setup *setup, ce_result result) {
    if (pass->frame->render->resources->problems->strict) return report(pass, result);
    return report(pass, ce_fail(result, "the pass '%s': %s", setup->label, ce_error_message()));
}

static ce_result check_view(const ce_pass_desc *desc) {
    const ce_mat4 *const matrices[] = {desc->projection, desc->view, desc->previous_view};
    for (size_t i = 0; i < CE_COUNT_OF(matrices); i++) {
        if (matrices[i] && !cei_mat4_is_finite(matrices[i]))
            return ce_fail(CE_ERROR_ARGUMENT, "the projection or the view is not finite");
    }
    return desc->camera ? cei_camera_check(desc->camera) : CE_OK;
}

static ce_result set_camera(ce_pass *pass, const ce_pass_desc *desc, cei_pass_setup *setup) {
    static const ce_pass_desc plain;
    if (!desc->projection && (desc->view || desc->previous_view))
        return ce_fail(CE_ERROR_ARGUMENT, "a view matrix needs a projection");
    const ce_result checked = check_view(desc);
    if (checked != CE_OK) {
        CE_TRY(report_setup(pass, setup, checked));
        pass->recorder->skipped++;
        setup->hidden = true;
        desc = &plain;
    }
    setup->camera = desc->camera ? *desc->camera : ce_camera_screen();
    setup->camera.has_previous = pass->frame->interpolates && cei_camera_moves(&setup->camera);
    pass->recorder->moves |= setup->camera.has_previous;
    setup->layout = cei_camera_lay_out(&setup->camera, &setup->view);
    setup->pixels_in_a_unit = setup->layout.scale * setup->camera.zoom;
    if (!desc->projection) return CE_OK;
    const ce_mat4 view = desc->view ? *desc->view : ce_mat4_identity();
    CE_TRY(cei_pass_keep_matrix(pass, desc->projection, NULL, &setup->projection));
    const float depth = ce_mat4_multiply(*desc->projection, view).m[15];
    const float scale =
        fabsf(desc->projection->m[0] / depth) * (float)setup->layout.viewport.width / 2;
    if (isnormal(scale)) setup->pixels_in_a_unit = scale;
    return cei_pass_keep_matrix(pass, &view, desc->previous_view, &setup->view_matrix);
}

static ce_result set_parameters(ce_pass *pass, const ce_pass_desc *desc, cei_pass_setup *setup) {
    if (desc->parameter_count == 0) return CE_OK;
    CE_TRY(cei_parameters_check(desc->parameters, desc->parameter_count));
    cei_pass_parameter *kept =
        cei_arena_take(&pass->recorder->arena, pass->frame->render->allocator,
                       desc->parameter_count * sizeof *kept);
    if (!kept) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < desc->parameter_count; i++) {
        const ce_parameter *given = &desc->parameters[i];
        if (given->required)
            return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' has no value", given->name);
        cei_texture *texture = NULL;
        if (given->type == CE_PARAMETER_TEXTURE) {
            ce_result pinned = cei_pass_pin_texture(pass, given->texture, &texture);
            pinned = pinned == CEI_SKIP ? CE_OK : cei_parameter_blame(given, pinned);
            CE_TRY(pinned == CE_ERROR_NULL_HANDLE ? report_setup(pass, setup, pinned) : pinned);
        }
        kept[i].type = given->type;
        kept[i].value = cei_parameter_value(given, texture ? &texture->view : NULL);
        memcpy(kept[i].name, given->name, strlen(given->name) + 1);
    }
    setup->parameters = kept;
    setup->parameter_count = desc->parameter_count;
    return CE_OK;
}

ce_result cei_pass_open(ce_pass *pass, cei_frame *frame, const ce_pass_desc *desc) {
    reset(pass, frame, &frame->recorder);
    if ((unsigned)desc->sort > CE_SORT_Y)
        return ce_fail(CE_ERROR_ARGUMENT, "the sort %d is unknown", (int)desc->sort);
    /* Beside a camera or a target, it is as likely a pass that clears only at times. */
    if (!desc->clear && !cei_color_is_zero(desc->clear_color) && !desc->camera && !desc->target.id)
        cei_pass_warn(pass, "a pass has a clear_color, which does nothing without .clear = true");
    cei_pass_setup setup = {.clear = desc->clear,
                            .depth = desc->depth,
                            .clear_color = desc->clear_color,
                            .sort = desc->sort,
                            .constraints = desc->constraints};
    ce_copy_name(setup.label, sizeof setup.label, desc->label ? desc->label : "unnamed");
    CE_TRY(set_target(pass, desc->target, &setup));
    CE_TRY(set_camera(pass, desc, &setup));
    CE_TRY(set_parameters(pass, desc, &setup));
    pass->setup = cei_recorder_keep(pass->recorder, &setup, sizeof setup);
    if (!pass->setup) return CE_ERROR_MEMORY;
    cei_pass_set_owner(pass, cei_thread_id());
    return CE_OK;
}

const ce_camera *ce_pass_get_camera(const ce_pass *pass) {
    static const ce_camera none = {.zoom = 1};
    return pass ? &pass->setup->camera : &none;
}

const ce_view *ce_pass_get_view(const ce_pass *pass) {
    static const ce_view none = {{1, 1}, 1, 1, 1, false};
    return pass ? &pass->setup->view : &none;
}

void cei_pass_open_part(cei_part *part, const ce_pass *whole) {
    ce_pass *pass = &part->pass;
    reset(pass, whole->frame, &part->recorder);
    pass->setup = whole->setup;
    pass->is_part = true;
    pass->pen = whole->pen;
    pass->pen.floor = whole->pen.clip;
}

ce_result cei_pass_close(ce_pass *pass) {
    cei_pass_set_owner(pass, 0);
    const ce_result result = cei_pass_sort(pass);
    cei_pass_end_batch(pass);
    return result;
}

void cei_pass_trim(ce_pass *pass, const ce_allocator *allocator) {
    CEI_EMPTY(allocator, &pass->batches);
    CEI_EMPTY(allocator, &pass->reads);
    CEI_EMPTY(allocator, &pass->sorted);
}

ce_result cei_pass_read(ce_pass *pass, const ce_texture_view *texture) {
    cei_texture *read = cei_texture_of(texture);
    if (read == pass->setup->target)
        return ce_fail(CE_ERROR_ARGUMENT, "the pass '%s' reads '%s', which it is writing",
                       pass->setup->label, read->label);
    if (!read->is_target) return CE_OK;
    if (pass->frame->is_painting)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "a painting cannot read the target '%s', which lives only within a frame",
                       read->label);
    for (size_t i = 0; i < pass->reads.count; i++) {
        if (pass->reads.items[i] == read) return CE_OK;
    }
    /* These are enough for planning to find that there are too many. */
    if (pass->reads.count > CE_FRAME_TARGET_LIMIT) return CE_OK;
    CE_TRY(CE_RESERVE(pass->frame->render->allocator, &pass->reads, pass->reads.count + 1));
    pass->reads.items[pass->reads.count++] = read;
    return CE_OK;
}

ce_result cei_pass_keep_matrix(ce_pass *pass, const ce_mat4 *matrix, const ce_mat4 *previous,
                               const ce_mat4 **kept) {
    if (!previous || !pass->frame->interpolates || cei_mat4_equal(matrix, previous)) {
        *kept = cei_recorder_keep(pass->recorder, matrix, sizeof *matrix);
        return *kept ? CE_OK : CE_ERROR_MEMORY;
    }
    cei_glide *glide = cei_recorder_keep(
        pass->recorder, &(cei_glide){*matrix, *previous, *matrix, pass->glides}, sizeof *glide);
    if (!glide) return CE_ERROR_MEMORY;
    pass->glides = glide;
    pass->recorder->moves = true;
    *kept = &glide->now;
    return CE_OK;
}

ce_result cei_pass_latch(const ce_pass *pass, const char *what, ce_result result) {
    if (result == CEI_SKIP) pass->recorder->skipped++;
    if (result == CE_OK || result == CEI_SKIP) return CE_OK;
    /* A null handle is what a load that failed leaves behind. */
    const bool survived = result == CEI_BAD_VALUE || result == CE_ERROR_NULL_HANDLE ||
                          result == CE_ERROR_LIMIT || result == CE_ERROR_FORMAT;
    result = ce_fail(result == CEI_BAD_VALUE ? CE_ERROR_ARGUMENT : result, "%s: %s", what,
                     ce_error_message());
    pass->recorder->skipped += survived;
    return cei_recorder_latch(pass->recorder, survived ? report(pass, result) : result);
}

ce_result ce_pass_skip_draw(ce_pass *pass, ce_result result) {
    CE_TRY(cei_pass_check(pass, __func__));
    pass->recorder->skipped += result != CE_OK;
    return cei_recorder_latch(pass->recorder, report(pass, result));
}

float cei_pass_group(ce_pass *pass, float y) {
    const float before = pass->pen.sort_y;
    if (isnan(before)) pass->pen.sort_y = y;
    return before;
}

ce_result ce_pass_push_clip(ce_pass *pass, ce_rect area) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!isfinite(area.x + area.y + area.width + area.height)) {
        CE_TRY(cei_pass_latch(pass, __func__, ce_fail(CEI_BAD_VALUE, "the area is not finite")));
        area = (ce_rect){-1e18f, -1e18f, 2e18f, 2e18f}; /* It must still be there to pop. */
    }
    cei_clip *clip = cei_recorder_keep(
        pass->recorder, &(cei_clip){.area = area, .outer = pass->pen.clip}, sizeof *clip);
    if (!clip) return cei_pass_latch(pass, __func__, CE_ERROR_MEMORY);
    pass->pen.clip = *pass->clips_end = clip;
    pass->clips_end = &clip->next;
    cei_pass_restamp(pass);
    return CE_OK;
}

ce_result ce_pass_pop_clip(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (pass->pen.clip == pass->pen.floor)
        return cei_pass_latch(pass, __func__, ce_fail(CE_ERROR_STATE, "no clip was pushed"));
    pass->pen.clip = pass->pen.clip->outer;
    cei_pass_restamp(pass);
    return CE_OK;
}

ce_result ce_pass_set_layer(ce_pass *pass, int layer) {
    CE_TRY(cei_pass_check(pass, __func__));
    pass->pen.layer = layer;
    return CE_OK;
}

ce_result ce_pass_set_sort_y(ce_pass *pass, float y) {
    CE_TRY(cei_pass_check(pass, __func__));
    pass->pen.sort_y = y;
    return CE_OK;
}
