/* The least game that needs every library that Cadence links. */
#include <ce/ce.h>

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    return ce_draw_text(ce_frame_begin_pass(frame, NULL), "Linked", (ce_vec2){8, 8}, NULL);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.prepare_render_frame = prepare};
    return ce_main(argc, argv, NULL, &hooks, NULL);
}
