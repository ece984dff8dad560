/* A timeline of the CPU, the GPU and the display, in two views: a model to play with, and this
 * program's own frames. Try the second with --concurrent, --fixed and --frames-in-flight. */
#include "views.h"

#include <math.h>

enum {
    MARGIN = 20,
    PANEL_HEIGHT = 144,
    TALLEST_PAGE = 640
};

typedef struct lab {
    ce_camera camera;
    ce_vec2 pointer; /* In the window. */
    bool measuring;
    knobs simulated;
    measured measured;
} lab;

/* The camera scales the page to the window, and the timeline takes the room that is left over. */
static layout lay_out(const lab *l, const ce_view *view) {
    const ce_rect all = ce_camera_bounds(&l->camera, view);
    const float height = fminf(all.height, TALLEST_PAGE);
    const float left = all.x + MARGIN, width = all.width - 2 * MARGIN, half = width / 2 - 6;
    const float top = MARGIN - height / 2, panels = height / 2 - 36 - PANEL_HEIGHT;
    return (layout){.tabs = {{left, top, 110, 28}, {left + 116, top, 110, 28}},
                    .caption = {left + width, top + 14},
                    .timeline = {left, top + 42, width, panels - top - 48},
                    .knobs = {left, panels, half, PANEL_HEIGHT},
                    .table = {left + width - half, panels, half, PANEL_HEIGHT},
                    .help = {left, height / 2 - 18}};
}

static ce_result load(void *self, ce_context *context) {
    lab *l = self;
    l->camera = ce_camera_at((ce_vec2){0, 0});
    l->camera.resolution = (ce_vec2){840, 520};
    l->camera.fit = CE_FIT_EXPAND;
    ce_window_settings window;
    CE_TRY(ce_window_get_settings(context, &window));
    l->measured.knobs.items[KNOB_REAL_VSYNC].value = window.vsync;
    return CE_OK;
}

static void flip(knob *item) {
    item->value = !item->value;
}

static void press_key(lab *l, ce_key key) {
    knob *simulated = l->simulated.items, *real = l->measured.knobs.items;
    if (key == CE_KEY_TAB) l->measuring = !l->measuring;
    if (key == CE_KEY_V) flip(l->measuring ? &real[KNOB_REAL_VSYNC] : &simulated[KNOB_VSYNC]);
    if (key == CE_KEY_SPACE && l->measuring) flip(&real[KNOB_FREEZE]);
    if (key >= CE_KEY_1 && key <= CE_KEY_3 && !l->measuring)
        simulated[KNOB_IN_FLIGHT].value = key - CE_KEY_0;
}

static void handle(lab *l, const ce_view *view, const ce_event *event) {
    const layout page = lay_out(l, view);
    if (event->type == CE_EVENT_POINTER) l->pointer = event->value;
    const ce_vec2 pointer = ce_camera_screen_to_world(&l->camera, view, l->pointer);
    knobs *k = l->measuring ? &l->measured.knobs : &l->simulated;
    knobs_handle(k, page.knobs, event, pointer);
    if (!event->down || event->repeat || k->dragging) return;
    if (event->type == CE_EVENT_KEY) press_key(l, event->key);
    for (int i = 0; i < 2; i++) {
        if (event->button == CE_BUTTON_LEFT && area_contains(page.tabs[i], pointer))
            l->measuring = i;
    }
}

/* Events are taken in order, so that none is lost however slow the user has made a frame. */
static ce_result update(void *self, ce_tick *tick) {
    lab *l = self;
    const int64_t *vsync = &l->measured.knobs.items[KNOB_REAL_VSYNC].value, had_vsync = *vsync;
    size_t count;
    const ce_event *events = ce_input_events(tick->input, &count);
    for (size_t i = 0; i < count; i++) handle(l, &tick->view, &events[i]);
    l->pointer = ce_pointer_position(tick->input);
    if (*vsync != had_vsync) CE_TRY(ce_window_set_vsync(tick->context, *vsync));
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return l->measuring ? measured_update(&l->measured, tick) : CE_OK;
}

static void draw_tab(ce_pass *pass, ce_rect tab, const char *name, bool open, uint32_t accent) {
    draw_box(pass, tab, open ? accent : COLOR_PANEL);
    draw_label(pass, (ce_vec2){tab.x + tab.width / 2, tab.y + tab.height / 2}, MIDDLE,
               open ? COLOR_PAGE : COLOR_DIM, "%s", name);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const lab *l = self;
    const layout page = lay_out(l, ce_frame_get_view(frame));
    ce_frame_begin_pass(
        frame,
        &(ce_pass_desc){.label = "clear", .clear = true, .clear_color = ce_color_hex(COLOR_PAGE)});
    if (l->measuring) measured_draw_load(&l->measured, frame);
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "page", .camera = &l->camera});
    draw_tab(pass, page.tabs[0], "Simulated", !l->measuring, COLOR_SIMULATED);
    draw_tab(pass, page.tabs[1], "Measured", l->measuring, COLOR_MEASURED);
    if (l->measuring)
        measured_draw(&l->measured, pass, &page);
    else
        simulated_draw(&l->simulated, pass, &page);
    return CE_OK;
}

static ce_flag flag_for(knob *item, const char *name, const char *help) {
    return (ce_flag){name, help, .integer = &item->value, .min = (double)item->min,
                     .max = (double)item->max};
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    lab l = {.simulated = simulated_knobs(), .measured.knobs = measured_knobs()};
    knob *simulated = l.simulated.items, *real = l.measured.knobs.items;
    const ce_flag flags[] = {
        flag_for(&simulated[KNOB_CPU], "--model-cpu-ms", "the model's CPU work in a frame"),
        flag_for(&simulated[KNOB_GPU], "--model-gpu-ms", "the model's GPU work in a frame"),
        flag_for(&simulated[KNOB_IN_FLIGHT], "--model-in-flight", "the model's frames in flight"),
        {"--measured", "start in the measured view", .toggle = &l.measuring},
        flag_for(&real[KNOB_SIMULATION_LOAD], "--load-ms", "real work in each update of that view"),
        flag_for(&real[KNOB_GPU_LOAD], "--gpu-load", "real GPU work, which each step doubles")};
    const ce_app_desc app = {
        .context.title = "Frame Lab", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &hooks, &l);
}
