#include "render/setup.h"

#include "base/color.h"
#include "base/matrix.h"

#include <math.h>
#include <string.h>

static ce_result set_target(cei_writing *writing, ce_texture handle, cei_pass_setup *setup) {
    setup->view = writing->view;
    if (handle.id == 0 && !writing->is_painting) return CE_OK;
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(&writing->recorder, &cei_texture_type, handle.id, &pin));
    if (cei_resource_is_proxy(pin->entry))
        return ce_fail(CE_ERROR_ARGUMENT, "'%s' is an asset or another proxy, and takes no draws",
                       ((const cei_proxy *)pin->entry->payload)->label);
    cei_texture *target = pin->entry->payload;
    if (target->is_target == writing->is_painting)
        return ce_fail(CE_ERROR_ARGUMENT,
                       target->is_target
                           ? "'%s' is a target, which keeps nothing: paint on a canvas"
                           : "'%s' is no target: draw on it with ce_paint_begin()",
                       target->label);
    setup->target = setup->given_target = target;
    setup->given_handle = handle;
    setup->view = cei_writing_view_of(writing, target);
    return CE_OK;
}

/* For a problem that the pass is begun in spite of. */
static ce_result report(const cei_recorder *recorder, const cei_pass_setup *setup,
                        ce_result result) {
    if (!recorder->problems->strict)
        ce_fail(result, "the pass '%s': %s", setup->label, ce_error_message());
    return cei_problems_report(recorder->problems, result);
}

static ce_result check_view(const ce_pass_desc *desc) {
    const ce_mat4 *const matrices[] = {desc->projection, desc->view, desc->previous_view};
    for (size_t i = 0; i < CE_COUNT_OF(matrices); i++) {
        if (matrices[i] && !cei_mat4_is_finite(matrices[i]))
            return ce_fail(CE_ERROR_ARGUMENT, "the projection or the view is not finite");
    }
    return desc->camera ? cei_camera_check(desc->camera) : CE_OK;
}

static ce_result set_matrices(cei_writing *writing, const ce_pass_desc *desc,
                              cei_pass_setup *setup) {
    const ce_mat4 view = desc->view ? *desc->view : ce_mat4_identity();
    const bool moves =
        writing->interpolates && desc->previous_view && !cei_mat4_equal(&view, desc->previous_view);
    writing->recorder.moves |= moves;
    const float depth = ce_mat4_multiply(*desc->projection, view).m[15];
    const float scale =
        fabsf(desc->projection->m[0] / depth) * (float)setup->layout.viewport.width / 2;
    if (isnormal(scale)) setup->pixels_in_a_unit = scale;
    const cei_pass_matrices matrices = {*desc->projection, view,
                                        moves ? *desc->previous_view : view};
    setup->matrices = cei_recorder_keep(&writing->recorder, &matrices, sizeof matrices);
    return setup->matrices ? CE_OK : CE_ERROR_MEMORY;
}

static ce_result set_camera(cei_writing *writing, const ce_pass_desc *desc, cei_pass_setup *setup) {
    static const ce_pass_desc plain;
    if (!desc->projection && (desc->view || desc->previous_view))
        return ce_fail(CE_ERROR_ARGUMENT, "a view matrix needs a projection");
    const ce_result checked = check_view(desc);
    if (checked != CE_OK) {
        CE_TRY(report(&writing->recorder, setup, checked));
        writing->recorder.skipped++;
        setup->hidden = true;
        desc = &plain;
    }
    setup->camera = desc->camera ? *desc->camera : ce_camera_screen();
    setup->camera.has_previous = writing->interpolates && cei_camera_moves(&setup->camera);
    writing->recorder.moves |= setup->camera.has_previous;
    setup->layout = cei_camera_lay_out(&setup->camera, &setup->view);
    setup->pixels_in_a_unit = setup->layout.scale * setup->camera.zoom;
    return desc->projection ? set_matrices(writing, desc, setup) : CE_OK;
}

static ce_result keep_parameter(cei_recorder *recorder, const cei_pass_setup *setup,
                                const ce_parameter *given, cei_pass_parameter *kept) {
    if (given->required)
        return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' has no value", given->name);
    cei_texture *texture = NULL;
    if (given->type == CE_PARAMETER_TEXTURE) {
        ce_result pinned = cei_recorder_pin_texture(recorder, given->texture, &texture);
        pinned = pinned == CEI_SKIP ? CE_OK : cei_parameter_blame(given, pinned);
        CE_TRY(pinned == CE_ERROR_NULL_HANDLE ? report(recorder, setup, pinned) : pinned);
    }
    kept->type = given->type;
    kept->length = given->length;
    kept->value = cei_parameter_value(given, texture ? &texture->view : NULL);
    memcpy(kept->name, given->name, strlen(given->name) + 1);
    if (given->length == 0) return CE_OK;
    void *elements = cei_recorder_take(recorder, cei_parameter_array_size(given));
    if (!elements) return CE_ERROR_MEMORY;
    cei_parameter_copy_array(given, elements, cei_parameter_array_size(given));
    kept->value.elements = elements;
    return CE_OK;
}

static ce_result set_parameters(cei_recorder *recorder, const ce_pass_desc *desc,
                                cei_pass_setup *setup) {
    if (desc->parameter_count == 0) return CE_OK;
    const ce_result checked = cei_parameters_check(desc->parameters, desc->parameter_count);
    /* The length of an array may be computed. The pipelines' defaults then show. */
    if (checked == CE_ERROR_LIMIT) return report(recorder, setup, checked);
    CE_TRY(checked);
    cei_pass_parameter *kept = cei_recorder_take(recorder, desc->parameter_count * sizeof *kept);
    if (!kept) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < desc->parameter_count; i++)
        CE_TRY(keep_parameter(recorder, setup, &desc->parameters[i], &kept[i]));
    setup->parameters = kept;
    setup->parameter_count = desc->parameter_count;
    return CE_OK;
}

ce_result cei_pass_setup_make(cei_writing *writing, const ce_pass_desc *desc,
                              const cei_pass_setup **made) {
    if ((unsigned)desc->sort > CE_SORT_Y)
        return ce_fail(CE_ERROR_ARGUMENT, "the sort %d is unknown", (int)desc->sort);
    const char *label = desc->label ? desc->label : "unnamed";
    /* Beside a camera or a target, it is as likely a pass that clears only at times. */
    if (!desc->clear && !cei_color_is_zero(desc->clear_color) && !desc->camera && !desc->target.id)
        cei_warn(&writing->recorder.problems->warnings,
                 "the pass '%s' has a clear_color, which does nothing without .clear = true",
                 label);
    cei_pass_setup setup = {.has_label = desc->label != NULL,
                            .clear = desc->clear,
                            .depth = desc->depth,
                            .clear_color = desc->clear_color,
                            .sort = desc->sort,
                            .constraints = desc->constraints};
    ce_copy_name(setup.label, sizeof setup.label, label);
    CE_TRY(set_target(writing, desc->target, &setup));
    CE_TRY(set_camera(writing, desc, &setup));
    CE_TRY(set_parameters(&writing->recorder, desc, &setup));
    *made = cei_recorder_keep(&writing->recorder, &setup, sizeof setup);
    return *made ? CE_OK : CE_ERROR_MEMORY;
}
