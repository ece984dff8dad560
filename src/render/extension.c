#include <ce/pass_extension.h>

#include "render/frame.h"

ce_result ce_pass_extend(ce_pass *pass, ce_pass_finisher finish, const void *data, size_t size,
                         void **copy) {
    CE_TRY(cei_pass_check(pass, __func__));
    CEI_REQUIRE(finish);
    CEI_REQUIRE(data);
    CEI_REQUIRE(copy);
    if (!ce_pass_get_frame(pass) || pass->finish)
        return ce_fail(CE_ERROR_STATE, "the pass '%s' %s", pass->setup->label,
                       ce_pass_get_frame(pass) ? "already has an extension"
                                               : "is not a pass of a frame");
    *copy = cei_recorder_keep(pass->recorder, data, size);
    if (!*copy) return CE_ERROR_MEMORY;
    pass->finish = finish;
    pass->extension = *copy;
    return CE_OK;
}

ce_result ce_pass_get_extension(const ce_pass *pass, ce_pass_finisher finish, void **data) {
    CEI_REQUIRE(data);
    *data = NULL;
    CE_TRY(cei_pass_check(pass, "a draw"));
    if (pass->finish == finish) *data = pass->extension;
    return CE_OK;
}

ce_result ce_pass_fail(ce_pass *pass, const char *what, ce_result result) {
    CE_TRY(cei_pass_check(pass, what ? what : __func__));
    return cei_pass_latch(pass, what ? what : "a draw", result);
}

ce_frame_writer *ce_pass_get_frame(const ce_pass *pass) {
    return !pass || pass->is_part || pass->writing->is_painting ? NULL : cei_frame_of(pass);
}

ce_pass *ce_frame_get_last_pass(const ce_frame_writer *frame) {
    return frame && frame->passes.count ? frame->passes.items[frame->passes.count - 1] : NULL;
}

ce_texture ce_pass_get_target(const ce_pass *pass) {
    return pass ? pass->setup->given_handle : (ce_texture){0};
}

static ce_mat4 matrix_of(cei_affine affine) {
    return (ce_mat4){{affine.x_axis.x, affine.x_axis.y, 0, 0, affine.y_axis.x, affine.y_axis.y, 0,
                      0, 0, 0, 1, 0, affine.origin.x, affine.origin.y, 0, 1}};
}

void ce_pass_get_transform(const ce_pass *pass, ce_mat4 *now, ce_mat4 *previous) {
    const cei_pen_transform *transform = pass ? pass->pen.top.transform : NULL;
    if (now) *now = matrix_of(transform ? transform->now : CEI_AFFINE_IDENTITY);
    if (previous) *previous = matrix_of(transform ? transform->before : CEI_AFFINE_IDENTITY);
}

static bool overlaps(const cei_camera_layout *first, const cei_camera_layout *second) {
    const ce_region a = first->viewport, b = second->viewport;
    return !first->is_empty && !second->is_empty && a.x < b.x + b.width && b.x < a.x + a.width &&
           a.y < b.y + b.height && b.y < a.y + a.height;
}

static bool is_within(ce_region inner, ce_region outer) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

ce_result ce_pass_capture(ce_pass *pass, ce_texture target, bool *all) {
    CE_TRY(cei_pass_check(pass, __func__));
    CEI_REQUIRE(all);
    const cei_frame *frame = ce_pass_get_frame(pass);
    if (!frame) return ce_fail(CE_ERROR_STATE, "only a pass of a frame can be captured");
    cei_texture *into = NULL;
    CE_TRY(cei_recorder_pin_texture(pass->recorder, target, &into));
    const ce_view view = cei_writing_view_of(pass->writing, into);
    const ce_view *window = &pass->writing->view;
    if (into->scale == 1 &&
        (view.pixel_width < window->pixel_width || view.pixel_height < window->pixel_height))
        return ce_fail(CE_ERROR_LIMIT, "the window is larger than the GPU's largest texture");
    if (!into->is_target || view.pixel_width != pass->setup->view.pixel_width ||
        view.pixel_height != pass->setup->view.pixel_height)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "'%s' is not a target of the size that the pass '%s' draws on", into->label,
                       pass->setup->label);

    const cei_texture *from = pass->setup->given_target;
    const cei_camera_layout *area = &pass->setup->layout;
    *all = false;
    for (size_t i = 0; i < frame->passes.count; i++) {
        const cei_pass_setup *other = frame->passes.items[i]->setup;
        *all |= other->target == from && overlaps(&other->layout, area) &&
                !is_within(other->layout.viewport, area->viewport);
    }
    bool written = false;
    for (size_t i = 0; i < frame->passes.count; i++) {
        /* No part is open, so no other thread is reading it. */
        cei_pass_setup *other = (cei_pass_setup *)frame->passes.items[i]->setup;
        if (other->target != from || !(*all || overlaps(&other->layout, area))) continue;
        if (!from) other->clear_color.a = 255;
        other->target = into;
        written = true;
    }
    /* A target that is read must be written, if only to clear it. */
    if (written || ce_frame_begin_pass(cei_frame_of(pass), &(ce_pass_desc){.target = target}))
        return CE_OK;
    return cei_writing_raise(pass->writing);
}
