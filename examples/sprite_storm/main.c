/* How many sprites can this machine move and draw? Add some until the verdict changes, then try
 * --concurrent and --no-vsync. With --fixed --step-ms 100 they still move smoothly. */
#include "storm.h"

#include <math.h>
#include <stdio.h>

typedef struct toy {
    storm storm;
    int64_t first_count;
    bool parallel;
    ce_profile profile;
    int64_t next_sample_ns;
} toy;

static ce_result load(void *self, ce_context *context) {
    return storm_load(&((toy *)self)->storm, context);
}

static ce_result unload(void *self, ce_context *context) {
    storm_free(&((toy *)self)->storm, context);
    return CE_OK;
}

/* Each press counts, however many come in one slow frame. */
static ce_result press_keys(toy *t, ce_tick *tick, ce_rect window) {
    ce_runtime *runtime = ce_context_get_runtime(tick->context);
    size_t event_count;
    const ce_event *events = ce_input_events(tick->input, &event_count);
    for (const ce_event *event = events; event_count-- > 0; event++) {
        if (event->type != CE_EVENT_KEY || !event->down || event->repeat) continue;
        size_t count = t->storm.discs.count;
        if (event->key == CE_KEY_UP) count = count ? 2 * count : 1;
        if (event->key == CE_KEY_DOWN) count /= 2;
        if (event->key == CE_KEY_T) t->storm.all_textures = !t->storm.all_textures;
        if (event->key == CE_KEY_P) t->parallel = !t->parallel;
        if (event->key == CE_KEY_O)
            ce_runtime_set_overlay(runtime, !ce_runtime_has_overlay(runtime));
        if (event->key == CE_KEY_ESCAPE) ce_tick_stop(tick);
        CE_TRY(storm_resize(&t->storm, tick->context, count, window));
    }
    return CE_OK;
}

static bool is_used(const ce_input *input, ce_button button) {
    return ce_button_held(input, button) || ce_button_pressed(input, button);
}

/* The flow grows with the storm, so that a million is seconds away. */
static ce_result pour(storm *s, const ce_tick *tick) {
    const size_t flow = (size_t)ceilf(tick->delta_seconds * (2000 + (float)s->discs.count / 2));
    size_t count = s->discs.count;
    if (is_used(tick->input, CE_BUTTON_LEFT)) count += flow;
    if (is_used(tick->input, CE_BUTTON_RIGHT)) count -= flow < count ? flow : count;
    const ce_vec2 at = ce_pointer_position(tick->input);
    return storm_resize(s, tick->context, count, (ce_rect){at.x - 4, at.y - 4, 8, 8});
}

static ce_result update(void *self, ce_tick *tick) {
    toy *t = self;
    const ce_rect window = {0, 0, tick->view.size.x, tick->view.size.y};
    if (tick->index == 0)
        CE_TRY(storm_resize(&t->storm, tick->context, (size_t)t->first_count, window));
    CE_TRY(press_keys(t, tick, window));
    CE_TRY(pour(&t->storm, tick));
    storm_step(&t->storm, tick->view.size, tick->delta_seconds);

    ce_runtime *runtime = ce_context_get_runtime(tick->context);
    if (tick->time_ns < t->next_sample_ns) return CE_OK;
    t->next_sample_ns = tick->time_ns + CE_SECOND / 4; /* Slow enough to read. */
    return ce_runtime_get_profile(runtime, &t->profile);
}

static void write_counter(const toy *t, char *text, size_t size) {
    const int n = (int)t->storm.discs.count;
    char count[32], pace[64] = "";
    if (n < 1000)
        snprintf(count, sizeof count, "%d", n);
    else if (n < 1000000)
        snprintf(count, sizeof count, "%d,%03d", n / 1000, n % 1000);
    else
        snprintf(count, sizeof count, "%d,%03d,%03d", n / 1000000, n / 1000 % 1000, n % 1000);
    if (t->profile.bottleneck != CE_BOUND_UNKNOWN)
        snprintf(pace, sizeof pace, "  ·  %.1f frames/s  ·  bound by %s",
                 1e9 / (double)t->profile.recent[CE_MEASURE_FRAME].mean_ns,
                 ce_bottleneck_name(t->profile.bottleneck));
    snprintf(text, size, "%s sprite%s%s", count, n == 1 ? "" : "s", pace);
}

/* A bar along the bottom, which shrinks in a narrow window. */
static void draw_bar(const toy *t, ce_frame_writer *frame) {
    const ce_vec2 size = ce_frame_get_view(frame)->size;
    ce_camera camera = ce_camera_screen();
    camera.anchor = (ce_vec2){0, 1};
    camera.zoom = fminf(size.x / 860, 1);
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "bar", .camera = &camera});
    ce_draw_rectangle(pass, (ce_rect){0, -72, size.x / camera.zoom, 72},
                      &(ce_shape_style){.color = ce_color_hex(0x1e2230)});
    char text[192];
    ce_text_style style = ce_text_style_default();
    style.size = 24;
    write_counter(t, text, sizeof text);
    ce_draw_text(pass, text, (ce_vec2){16, -63}, &style);

    style.size = 13;
    style.color = ce_color_hex(0x98a1bd);
    snprintf(text, sizeof text,
             "Up, Down: double, halve  ·  Left, right button: pour, drain  ·  T: %s  ·  "
             "P: parallel recording %s  ·  O: overlay",
             t->storm.all_textures ? "8 textures" : "1 texture", t->parallel ? "on" : "off");
    ce_draw_text(pass, text, (ce_vec2){16, -26}, &style);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    toy *t = self;
    const size_t count = t->storm.discs.count;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "storm"});
    CE_TRY(t->parallel ? ce_pass_record_parallel(pass, count, storm_draw, &t->storm)
                       : storm_draw(&t->storm, pass, 0, count));
    draw_bar(t, frame);
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_platform = load,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = unload};
    toy t = {.first_count = 10000};
    const ce_flag flags[] = {
        {"--sprites", "how many to start with", .integer = &t.first_count, .max = STORM_LIMIT},
        {"--eight-textures", "interleave eight textures", .toggle = &t.storm.all_textures},
        {"--parallel", "record the sprites on the workers too", .toggle = &t.parallel}};
    const ce_app_desc app = {
        .context.title = "Sprite Storm", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &hooks, &t);
}
