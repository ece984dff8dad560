/* An editor's recipes of docs/embedding.md: play and stop, two views, and resizing. */
#include "programs/picture.h"
#include "support/rig.h"

#include <ce/physics.h>
#include <ce/scene.h>

enum {
    BALL = 0xff8000,
    PLAYED = 20 /* Updates. */
};

static struct editor {
    ce_physics *world;
    ce_scene *scene;
    ce_body ball;
    ce_snapshot *level;
    struct {
        int ticks;
        uint64_t trail; /* A hash of the world and the time in each update so far. */
    } state;
    int loads;
    uint64_t trails[3];
    int plays;

    atomic_bool stalls, stalled, fails, asks_platform;
} editor;

static ce_result draw_ball(void *self, ce_pass *pass, const ce_node_drawing *node) {
    (void)self;
    const ce_vec2 at = node->pose.position;
    return ce_draw_rectangle(pass, (ce_rect){at.x - 4, at.y - 4, 8, 8},
                             &(ce_shape_style){.color = ce_color_hex(BALL)});
}

static ce_result load(void *self, ce_context *context) {
    (void)self;
    editor.loads++;
    CE_TRY(ce_physics_create(context, NULL, &editor.world));
    CE_TRY(ce_scene_create(context, NULL, &editor.scene));
    ce_node node;
    CE_TRY(ce_node_create(editor.scene, NULL, &node));
    ce_node_set_content(editor.scene, node,
                        &(ce_node_content){.custom = &(ce_node_custom){.draw = draw_ball}});
    CE_TRY(ce_body_create(editor.world, &(ce_body_desc){.collider.shape = ce_physics_circle(4)},
                          &editor.ball));
    CE_TRY(ce_body_bind(editor.world, editor.ball, editor.scene, node));
    const ce_snapshot_part parts[] = {ce_snapshot_of_physics(editor.world),
                                      ce_snapshot_of_scene(editor.scene),
                                      ce_snapshot_of_game_clock(context),
                                      ce_snapshot_of_bytes(&editor.state, sizeof editor.state)};
    CE_TRY(ce_snapshot_create(context, parts, CE_COUNT_OF(parts), &editor.level));
    return ce_game_clock_set_paused(context, true);
}

static ce_result play(void *data, ce_context *context) {
    (void)data;
    CE_TRY(ce_snapshot_save(editor.level));
    return ce_game_clock_set_paused(context, false);
}

static ce_result stop(void *data, ce_context *context) {
    (void)data;
    CE_TRY(ce_snapshot_restore(editor.level));
    return ce_game_clock_set_paused(context, true);
}

static ce_result move_ball(void *data, ce_context *context) {
    (void)data, (void)context;
    return ce_body_teleport(editor.world, editor.ball, (ce_physics_pose){{8, -4}});
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    while (editor.stalls) {
        editor.stalled = true;
        ce_time_sleep(CE_MILLISECOND);
    }
    if (editor.fails) return ce_fail(CE_ERROR_FAILED, "the game broke");
    if (editor.asks_platform) CE_TRY(ce_clipboard_set(tick->context, "text"));
    if (tick->delta_ns == 0) return CE_OK;
    editor.state.trail = editor.state.trail * 31 + ce_physics_hash(editor.world) + tick->time_ns;
    if (++editor.state.ticks == 5) CE_TRY(ce_body_create(editor.world, &(ce_body_desc){0}, NULL));
    if (editor.state.ticks == PLAYED) editor.trails[editor.plays++] = editor.state.trail;
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    ce_camera cameras[] = {ce_camera_at((ce_vec2){0, 0}), ce_camera_at((ce_vec2){8, 0})};
    cameras[1].zoom = 2;
    for (int i = 0; i < 2; i++) {
        cameras[i].viewport = (ce_rect){0.5f * i, 0, 0.5f, 1};
        ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &cameras[i]});
        CE_TRY(ce_draw_scene(pass, editor.scene, &(ce_scene_draw_desc){.viewer = i}));
    }
    /* It reaches the corner only in a frame that was made for the display's size. */
    const ce_vec2 size = ce_frame_get_view(frame)->size;
    return ce_draw_rectangle(ce_frame_begin_pass(frame, NULL),
                             (ce_rect){size.x - 2, size.y - 2, 2, 2},
                             &(ce_shape_style){.color = ce_color_hex(0xffffff)});
}

static void begin(void **state, bool opengl, ce_clock clock, ce_timing_desc timing) {
    memset(&editor, 0, sizeof editor);
    rig_begin(
        &(rig_desc){opengl,
                    {.width = 128, .height = 64, .clock = clock, .strict = true},
                    {test_mode(state), timing},
                    {.init_simulation = load, .update = update, .prepare_render_frame = prepare}});
    rig.keeps_pictures = opengl;
}

static const ce_clock real_clock = {rig_real_time};

static ce_timing_desc every(int milliseconds) {
    return (ce_timing_desc){CE_TIMING_FIXED, milliseconds * CE_MILLISECOND};
}

/* Steps until the work has run, and a frame from after it is on the screen. */
static void tell_game(ce_result (*run)(void *, ce_context *)) {
    assert_ok(ce_dispatch(rig.context, CE_OWNER_SIMULATION, &(ce_work){run}, NULL));
    const uint64_t published = ce_runtime_get_stats(rig.runtime).frames_published;
    test_await((rig_step(1), ce_runtime_get_stats(rig.runtime).frames_published >= published + 3));
    rig_step(1);
}

static ce_result step_resized(int width, int64_t timeout_ns, bool *fits) {
    rig.display.pixel_width = width;
    return ce_runtime_step_resized(rig.runtime, timeout_ns, fits);
}

/* The time limit is only reached on a machine that is far too busy, and then it goes on. */
static void resize(int width) {
    bool fits = false;
    for (int tries = 0; !fits && tries < 3; tries++) {
        const ce_stats before = ce_runtime_get_stats(rig.runtime);
        const int64_t start = ce_time_now();
        assert_ok(step_resized(width, CE_SECOND, &fits));
        assert_true(fits || ce_time_now() - start >= CE_SECOND);
        const ce_stats after = ce_runtime_get_stats(rig.runtime);
        assert_in_range(after.frames_presented + after.frames_redrawn -
                            (before.frames_presented + before.frames_redrawn),
                        fits, 1);
    }
    assert_true(fits);
    if (rig.keeps_pictures)
        assert_int_equal(picture_color_at(&rig.picture, width - 1, 63), 0xffffff);
}

static void assert_ball_at(int x, int y, int side) {
    const ce_region square = {x - side / 2, y - side / 2, side, side};
    assert_int_equal(picture_count(&rig.picture, square, BALL), side * side);
}

static void assert_edited_level(int width) {
    assert_ball_at(width / 4 + 8, 32 - 4, 8);
    assert_ball_at(width * 3 / 4, 32 - 8, 16);
    assert_int_equal(picture_count(&rig.picture, (ce_region){0, 0, width, 64}, BALL), 64 + 256);
}

static void an_editor_plays_stops_and_resizes_with_two_views(void **state) {
    for (int manual = 0; manual < 2; manual++) {
        begin(state, true, manual ? (ce_clock){0} : real_clock, every(8));
        tell_game(move_ball);
        assert_edited_level(128);
        for (int width = 120; width > 100; width -= 8) {
            tell_game(play);
            const uint64_t first = ce_runtime_get_status(rig.runtime).updates;
            resize(width);
            test_await(
                (rig_step(1), ce_runtime_get_status(rig.runtime).updates > first + PLAYED + 5));
            assert_int_not_equal(picture_color_at(&rig.picture, width * 3 / 4, 32 - 8), BALL);
            tell_game(stop);
            assert_edited_level(width);
        }
        assert_ok(ce_runtime_end(rig.runtime));
        assert_int_equal(ce_physics_get_status(editor.world).bodies, 1);
        assert_true(editor.loads == 1 && editor.plays == 3 && editor.state.ticks == 0);
        assert_true(editor.trails[0] == editor.trails[1] && editor.trails[1] == editor.trails[2]);
        rig_destroy();
    }
}

static void a_resize_waits_for_the_game_in_every_timing(void **state) {
    const ce_timing_desc timings[] = {
        every(30),
        {0},
        {.pacing = CE_PACING_INTERVAL, .step_ns = 30 * CE_MILLISECOND},
        {.pacing = CE_PACING_NONE}};
    for (size_t i = 0; i < CE_COUNT_OF(timings); i++) {
        begin(state, false, real_clock, timings[i]);
        editor.asks_platform = true;
        resize(128);
        resize(100);
        rig.display.scale = 2;
        resize(100);
        rig_end();
    }
}

static int64_t read_stopped_clock(void *self) {
    (void)self;
    return 1;
}

static void a_resize_never_hangs(void **state) {
    bool fits = true;
    begin(state, false, (ce_clock){read_stopped_clock}, every(8));
    const int64_t start = ce_time_now();
    assert_ok(step_resized(100, test_mode(state) ? CE_FOREVER : 20 * CE_MILLISECOND, &fits));
    assert_true(!fits && ce_time_now() - start >= 20 * CE_MILLISECOND);
    assert_ok(step_resized(90, -1, NULL));
    rig_end();

    /* Each of these loops would outlast the test's time limit if its steps waited. */
    begin(state, false, real_clock, every(8));
    resize(128);
    rig.display.minimized = true;
    for (int i = 0; i < 500; i++) assert_ok(step_resized(100, CE_SECOND, &fits));
    assert_false(fits);
    rig.display.minimized = false;
    resize(100);

    if (test_mode(state) == CE_RUN_CONCURRENT) {
        editor.stalls = true;
        test_await(editor.stalled);
        const uint64_t drawn = ce_runtime_get_stats(rig.runtime).frames_redrawn;
        for (int i = 0; i < 2; i++) assert_ok(step_resized(90, 10 * CE_MILLISECOND, &fits));
        assert_true(!fits && ce_runtime_get_stats(rig.runtime).frames_redrawn > drawn);
        editor.stalls = false;
        resize(90);
    }

    editor.fails = true;
    ce_result result = CE_OK;
    for (int i = 0; i < 500; i++) result = step_resized(80 - i % 2, CE_SECOND, &fits);
    assert_fails(result, CE_ERROR_FAILED, "the game broke");
    assert_false(fits);
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_FAILED, "the game broke");
    assert_fails(step_resized(70, CE_SECOND, &fits), CE_ERROR_STATE, "ended");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(an_editor_plays_stops_and_resizes_with_two_views),
        in_both_modes(a_resize_waits_for_the_game_in_every_timing),
        in_both_modes(a_resize_never_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
