#include "studio.h"

ce_fx *fx;
studio_cost cost;

void studio_count(void *game, const ce_frame_view *frame) {
    (void)game;
    cost = (studio_cost){(int)frame->pass_count, (int)ce_frame_view_count_batches(frame)};
}

int studio_open(void **state) {
    (void)state;
    easel_begin_interpolating(
        &(rig_desc){.context = {.width = WIDTH, .height = HEIGHT}, .on_draw = studio_count});
    assert_ok(ce_fx_create(rig.context, &fx));
    return 0;
}

int studio_close(void **state) {
    (void)state;
    rig_end();
    return 0;
}

void studio_fill(ce_pass *pass, ce_color color) {
    const ce_rect seen = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    ce_draw_rectangle(pass, (ce_rect){seen.x - 9, seen.y - 9, seen.width + 18, seen.height + 18},
                      &(ce_shape_style){color});
}
