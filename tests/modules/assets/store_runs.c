/* Whole runs: the budget, stopping, and replays. */
#include "modules/assets/depot.h"

enum {
    TEXTURE_COUNT = 500,
    STEP_NS = 150000
};

/* An archive, in which the file "N/..." is an image with the side N. Its maps are all alike. */
static _Atomic int64_t read_delay_ns;
static atomic_int red;
static atomic_bool lacks_files;

static ce_result read_archive(void *self, const ce_allocator *allocator, const char *path,
                              size_t limit, ce_bytes *bytes) {
    if (read_delay_ns) ce_time_sleep(read_delay_ns);
    if (lacks_files) return ce_fail(CE_ERROR_NOT_FOUND, "the archive lacks it");
    if (strstr(path, ".tmx")) {
        static const char map[] =
            "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
            "<imagelayer><image source='4/0.tga'/></imagelayer>"
            "<imagelayer><image source='300/0.tga'/></imagelayer></map>";
        *bytes = (ce_bytes){(uint8_t *)ce_copy_string(NULL, map), sizeof map - 1};
        return CE_OK;
    }
    *bytes = depot_image((int)strtol(path, NULL, 10), (ce_color){(uint8_t)red, 0, 0, 255});
    return CE_OK;
}

static ce_result request(ce_assets *group, int side, int number, ce_texture *texture) {
    char path[32];
    snprintf(path, sizeof path, "%d/%d.tga", side, number);
    return ce_assets_load_texture(group, path, NULL, texture);
}

static int64_t uploading_ns, longest_ns;

/* Each upload takes a set time, and a frame lasts from one presenting to the next. */
static ce_result take_time(void *game, const char *name) {
    if (strcmp(name, "present") == 0) uploading_ns = 0;
    if (strcmp(name, "create_texture") != 0 && strcmp(name, "write_texture") != 0) return CE_OK;
    depot_time_ns += STEP_NS;
    uploading_ns += STEP_NS;
    if (uploading_ns > longest_ns) longest_ns = uploading_ns;
    return CE_OK;
}

static void five_hundred_textures_add_at_most_one_budget_to_a_frame(void **state) {
    depot_begin((rig_desc){.context.clock = depot_clock(), .on_call = take_time},
                &(ce_assets_desc){.files.read = read_archive});
    depot_step();
    for (int i = 0; i < TEXTURE_COUNT; i++)
        assert_ok(as_simulation(request(assets, i == 250 ? 1030 : 8, i, &(ce_texture){0})));
    test_await((depot_step(), ce_assets_get_progress(assets).ready == TEXTURE_COUNT));
    assert_int_equal(longest_ns, 2 * CE_MILLISECOND / STEP_NS * STEP_NS);
    assert_int_equal(rig.textures, TEXTURE_COUNT + 1);
    rig_end();
}

static void decoding_waits_for_uploads_to_catch_up(void **state) {
    enum {
        SIZE = 4 * 128 * 128
    };
    depot_begin(
        (rig_desc){.context = {.clock = depot_clock(), .worker_count = 1}, .on_call = take_time},
        &(ce_assets_desc){
            .files.read = read_archive, .upload_budget_ns = 1, .backlog_limit = (size_t)3 * SIZE});
    depot_step();
    const long long before = rig.heap.live_bytes;
    for (int i = 0; i < 40; i++)
        assert_ok(as_simulation(request(assets, 128, i, &(ce_texture){0})));
    test_await((depot_step(), ce_assets_get_progress(assets).ready >= 20));
    assert_ok(as_simulation(ce_assets_wait(assets)));
    assert_int_equal(ce_assets_get_progress(assets).ready, 40);
    assert_in_range(rig.heap.peak_bytes - before, SIZE, 12 * SIZE);
    rig_end();
}

typedef struct game {
    uint64_t seed;
    ce_assets *level;
    ce_texture textures[24];
    uint64_t ready_at[24]; /* The tick, counted from 1. */
    bool churns, waits_at_the_end;
} game;

static ce_result load_level(game *g) {
    ce_assets *old = g->level;
    CE_TRY(ce_assets_create_group(assets, &g->level));
    for (size_t i = 0; i < CE_COUNT_OF(g->textures); i++)
        CE_TRY(request(g->level, g->churns && i == 3 ? 300 : 4, (int)test_random(&g->seed, 60),
                       &g->textures[i]));
    for (int i = 0; g->churns && i < 3; i++) {
        char path[32];
        snprintf(path, sizeof path, "%u.tmx", (unsigned)test_random(&g->seed, 9));
        CE_TRY(ce_assets_load_map(g->level, path, NULL, &(ce_asset){0}));
    }
    ce_assets_destroy_group(old);
    return CE_OK;
}

static uint64_t stamp_that_keeps_changing(void *self, const char *path) {
    return (uint64_t)red;
}

static ce_result start(void *self, ce_context *context) {
    const ce_assets_desc desc = {.files.read = read_archive,
                                 .hot_reload = true,
                                 .get_stamp = stamp_that_keeps_changing,
                                 .upload_budget_ns = 1,
                                 .backlog_limit = 256};
    CE_TRY(ce_assets_create(context, &desc, &assets));
    return load_level(self);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    if (g->churns) {
        red += test_random(&g->seed, 4) == 0;
        return test_random(&g->seed, 5) == 0 ? load_level(g) : CE_OK;
    }
    for (size_t i = 0; i < CE_COUNT_OF(g->textures); i++) {
        if (!g->ready_at[i] && state_of(g->textures[i]) != CE_ASSET_PENDING)
            g->ready_at[i] = tick->index + 1;
    }
    const size_t pending = ce_assets_get_progress(g->level).pending;
    ce_tick_hash(tick, &pending, sizeof pending);
    if (pending == 0) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (size_t i = 0; i < CE_COUNT_OF(g->textures); i++) {
        const ce_sprite sprite = ce_sprite_at(g->textures[i], (ce_vec2){0, 0});
        ce_draw_sprite(pass, &sprite);
    }
    return CE_OK;
}

static ce_result end(void *self, ce_context *context) {
    const game *g = self;
    if (!g->waits_at_the_end) return CE_OK;
    const ce_result result = ce_assets_wait(g->level);
    return result == CE_ERROR_CANCELLED || result == CE_ERROR_CLOSED ? CE_OK : result;
}

/* Each look at it takes 10 ms, so that a short run sees many frames and reloads. */
static int64_t hasty_time(void *self) {
    return atomic_fetch_add(&depot_time_ns, 10 * CE_MILLISECOND);
}

static ce_result play(game *g, ce_context_desc context, ce_runtime_desc runtime, int *complaints) {
    runtime.timing = g->churns
                         ? (ce_timing_desc){.pacing = CE_PACING_NONE}
                         : (ce_timing_desc){.mode = CE_TIMING_FIXED, .step_ns = CE_MILLISECOND};
    context.no_vsync = true;
    context.worker_count = 3;
    const bool on_platform = g->seed % 2;
    assert_ok(rig_create(&(rig_desc){
        .context = context,
        .runtime = runtime,
        .hooks = {on_platform ? start : NULL, on_platform ? NULL : start, update, prepare, end},
        .game = g}));
    rig.expects_complaints = true;
    const ce_result result = ce_runtime_run(rig.runtime);
    *complaints = rig.complaints;
    rig_destroy();
    return result;
}

static void stopping_in_the_middle_of_loading_is_clean(void **state) {
    read_delay_ns = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        game g = {seed, .churns = true, .waits_at_the_end = seed % 3 == 2};
        int complaints = 0;
        assert_ok(play(&g, (ce_context_desc){.clock.now = hasty_time},
                       (ce_runtime_desc){test_mode(state), .tick_limit = 1 + seed * seed / 2},
                       &complaints));
        if (!g.waits_at_the_end) assert_int_equal(complaints, 0);
    }
}

static game record(ce_run_mode mode, uint64_t seed, const char *path) {
    game g = {seed};
    int complaints = 0;
    assert_ok(play(&g, (ce_context_desc){.clock.now = rig_real_time, .record_path = path},
                   (ce_runtime_desc){mode}, &complaints));
    return g;
}

static void a_recording_replays_the_same_however_long_loads_take(void **state) {
    const ce_path path = depot_path("loads.replay");
    for (uint64_t seed = 0; seed < 2; seed++) {
        read_delay_ns = seed ? CE_MILLISECOND : 0;
        const game recorded = record(test_mode(state), seed, path.text);
        assert_true(recorded.ready_at[23] > 1);
        for (int i = 0; i < 4; i++) {
            game g = {seed};
            int complaints = 0;
            read_delay_ns = i % 2 ? 3 * CE_MILLISECOND : 0;
            assert_ok(play(&g, (ce_context_desc){.replay_path = path.text},
                           (ce_runtime_desc){(ce_run_mode)(i / 2)}, &complaints));
            assert_memory_equal(g.ready_at, recorded.ready_at, sizeof g.ready_at);
            assert_int_equal(complaints, 0);
        }
    }
}

static void a_replay_with_other_files_says_so(void **state) {
    const ce_path path = depot_path("changed.replay");
    const ce_context_desc replay = {.replay_path = path.text};
    int complaints = 0;
    read_delay_ns = 0;
    record(CE_RUN_SEQUENTIAL, 0, path.text);
    red++;
    assert_ok(play(&(game){0}, replay, (ce_runtime_desc){0}, &complaints));
    assert_in_range(complaints, 1, 24);
    lacks_files = true;
    assert_fails(play(&(game){0}, replay, (ce_runtime_desc){0}, &complaints), CE_ERROR_STATE,
                 "loaded then, and fails now: the archive lacks it");
    lacks_files = false;
}

static ce_result request_by_path(void *path, ce_context *context) {
    CE_TRY(ce_assets_create(context, NULL, &assets));
    return ce_assets_load_texture(assets, path, NULL, &(ce_texture){0});
}

static void a_recording_replays_where_an_absolute_path_differs(void **state) {
    const ce_path recording = depot_path("moved.replay");
    const char *names[] = {"here/hero.tga", "there/hero.tga"};
    for (int i = 0; i < 2; i++) {
        ce_path path = depot_path(names[i]);
        depot_put_image(names[i], 4, ce_color_hex(0));
        assert_ok(rig_create(&(rig_desc){.context = {.record_path = i ? NULL : recording.text,
                                                     .replay_path = i ? recording.text : NULL},
                                         .runtime.tick_limit = 3,
                                         .hooks.init_simulation = request_by_path,
                                         .game = path.text}));
        assert_ok(ce_runtime_run(rig.runtime));
        rig_destroy();
    }
}

static void an_asset_that_fails_to_load_is_a_problem(void **state) {
    char path[] = "missing.png";
    for (int strict = 0; strict < 2; strict++) {
        assert_ok(rig_create(&(rig_desc){.context.strict = strict,
                                         .runtime = {test_mode(state), .tick_limit = 3},
                                         .hooks.init_simulation = request_by_path,
                                         .game = path}));
        rig.expects_complaints = true;
        assert_int_equal(ce_runtime_run(rig.runtime), strict ? CE_ERROR_NOT_FOUND : CE_OK);
        assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 1);
        assert_int_equal(rig.complaints, 1);
        rig_destroy();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hundred_textures_add_at_most_one_budget_to_a_frame),
        cmocka_unit_test(decoding_waits_for_uploads_to_catch_up),
        in_both_modes(stopping_in_the_middle_of_loading_is_clean),
        in_both_modes(a_recording_replays_the_same_however_long_loads_take),
        cmocka_unit_test(a_replay_with_other_files_says_so),
        cmocka_unit_test(a_recording_replays_where_an_absolute_path_differs),
        in_both_modes(an_asset_that_fails_to_load_is_a_problem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
