/* One owner is held up, or there is nothing to draw, and the rest must carry on without waste. */
#include "support/rig.h"

typedef struct game {
    _Atomic int64_t now;
    ce_texture texture;
    atomic_int presents, polls, deletions, maintained;
    int blocked_ticks;
    long long bytes_before, bytes_after;
    bool view_is_sound, still;
} game;

static int64_t read_clock(void *self) {
    return ((game *)self)->now;
}

static ce_result draw_things(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.resolution = (ce_vec2){32, 24};
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    for (int i = 0; i < 1000; i++) {
        ce_sprite sprite = ce_sprite_at(g->texture, (ce_vec2){(float)i, 0});
        if (i % 100 == 0 && !g->still) ce_sprite_moved_from(&sprite, (ce_vec2){1, 1});
        ce_draw_sprite(pass, &sprite);
    }
    return ce_draw_text(pass, "steady", (ce_vec2){0, 0}, NULL);
}

/* Returns once the worker has dealt with that step and its frame. */
static void pass_one_step(game *g) {
    const ce_stats before = ce_runtime_get_stats(rig.runtime);
    g->now += CE_MILLISECOND;
    ce_stats after;
    test_await((after = ce_runtime_get_stats(rig.runtime),
                after.frames_published + after.frames_skipped >
                    before.frames_published + before.frames_skipped));
}

static ce_result block_presenting(void *self, const char *name) {
    game *g = self;
    if (strcmp(name, "present") != 0) return CE_OK;
    for (int i = 0; i < g->blocked_ticks; i++) {
        if (i == 5) g->bytes_before = rig.heap.live_bytes;
        pass_one_step(g);
    }
    g->bytes_after = rig.heap.live_bytes;
    return CE_OK;
}

static void run_with_presenting_blocked(bool still) {
    game g = {.blocked_ticks = 300, .still = still};
    rig_begin(
        &(rig_desc){.context.clock = {read_clock, NULL, &g},
                    .runtime = {CE_RUN_CONCURRENT, {CE_TIMING_FIXED, .step_ns = CE_MILLISECOND}},
                    .hooks.prepare_render_frame = draw_things,
                    .game = &g,
                    .on_call = block_presenting});
    g.texture = rig_texture(2, 2, ce_color_hex(0));
    pass_one_step(&g);
    rig_step(1);
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_int_equal(stats.updates, 301);
    assert_int_equal(stats.dropped_ns, 0);
    assert_int_equal(stats.frames_skipped, still ? 298 : 0);
    assert_int_equal(g.bytes_after, g.bytes_before);
    rig_end();
}

static void simulation_keeps_its_rate_while_presenting_is_blocked(void **state) {
    (void)state;
    run_with_presenting_blocked(true);
    run_with_presenting_blocked(false);
}

static ce_result count_calls(void *self, const char *name) {
    game *g = self;
    g->presents += strcmp(name, "present") == 0;
    g->polls += strcmp(name, "poll") == 0;
    g->deletions += strcmp(name, "destroy_texture") == 0;
    return CE_OK;
}

static ce_result count_maintenance(void *self, ce_context *context) {
    (void)context;
    ((game *)self)->maintained++;
    return CE_OK;
}

static ce_result block_simulation(void *self, ce_tick *tick) {
    game *g = self;
    if (tick->index == 0) return CE_OK;
    const int presents = g->presents;
    const int maintained = g->maintained;
    CE_TRY(ce_texture_release(tick->context, g->texture));
    test_await(g->presents >= presents + 3 && g->deletions == 1 && g->maintained > maintained);
    ce_tick_stop(tick);
    return CE_OK;
}

static void platform_presents_and_retires_while_simulation_is_blocked(void **state) {
    (void)state;
    game g = {0};
    assert_ok(rig_create(&(rig_desc){.opengl = true,
                                     .context.clock.now = rig_real_time,
                                     .runtime.mode = CE_RUN_CONCURRENT,
                                     .hooks.update = block_simulation,
                                     .game = &g,
                                     .on_call = count_calls}));
    g.texture = rig_texture(2, 2, ce_color_hex(0));
    assert_ok(ce_service_attach(
        rig.context, &(ce_service_desc){.maintain = count_maintenance, .self = &g}, NULL));
    assert_ok(ce_runtime_run(rig.runtime));
    assert_true(ce_runtime_get_stats(rig.runtime).frames_redrawn >= 2);
    rig_destroy();
}

static ce_result nothing(void *data, ce_context *context) {
    (void)data, (void)context;
    return CE_OK;
}

static ce_result no_range(void *data, size_t begin, size_t end) {
    (void)data, (void)begin, (void)end;
    return CE_OK;
}

static ce_result use_tasks(void *self, ce_tick *tick) {
    (void)self;
    CE_TRY(ce_dispatch_and_wait(tick->context, CE_OWNER_PLATFORM, &(ce_work){nothing}));
    return ce_parallel_for(tick->context, (ce_group){0}, 100, 0, no_range, NULL);
}

static void a_steady_frame_makes_no_allocation(void **state) {
    game g = {0};
    rig_begin(&(rig_desc){.opengl = true,
                          .runtime = {test_mode(state), {CE_TIMING_FIXED}},
                          .hooks = {.update = use_tasks, .prepare_render_frame = draw_things},
                          .game = &g});
    g.texture = rig_texture(2, 2, ce_color_hex(0));
    rig_step(6);
    const long long requests = rig.heap.requests;
    for (int i = 0; i < 40; i++) {
        rig_key(CE_KEY_A, i % 2);
        rig_step(1);
    }
    assert_int_equal(rig.heap.requests, requests);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).frames_presented, 46);
    rig_end();
}

static ce_result check_view(void *self, ce_tick *tick) {
    game *g = self;
    const ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    const ce_vec2 corner = ce_camera_screen_to_world(&camera, &tick->view, (ce_vec2){0, 0});
    g->view_is_sound &= tick->view.minimized && tick->view.size.x == 64 && corner.x == -32;
    return CE_OK;
}

static void a_minimised_window_draws_nothing_and_sleeps(void **state) {
    game g = {.view_is_sound = true};
    assert_ok(
        rig_create(&(rig_desc){.opengl = true,
                               .context = {.clock.now = rig_real_time, .no_vsync = true},
                               .runtime = {test_mode(state), .tick_limit = 10},
                               .hooks = {.update = check_view, .prepare_render_frame = draw_things},
                               .game = &g,
                               .on_call = count_calls}));
    g.texture = rig_texture(2, 2, ce_color_hex(0));
    rig.display = (ce_display_state){0};
    const int64_t start = ce_time_now();
    assert_ok(ce_runtime_run(rig.runtime));
    const int64_t milliseconds = (ce_time_now() - start) / CE_MILLISECOND;
    assert_true(g.view_is_sound);
    assert_int_equal(g.presents, 0);
    /* A slow machine only makes both safer. A busy loop would poll a thousand times as often. */
    assert_true(milliseconds >= 150);
    assert_true(g.polls <= milliseconds);
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simulation_keeps_its_rate_while_presenting_is_blocked),
        cmocka_unit_test(platform_presents_and_retires_while_simulation_is_blocked),
        in_both_modes(a_steady_frame_makes_no_allocation),
        in_both_modes(a_minimised_window_draws_nothing_and_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
