/* A whole game, in each run mode and with each allocation refused. Nothing here asserts within a
 * hook, which may be on another thread. */
#include "theatre.h"

enum {
    WALKERS = 3
};

static struct {
    uint64_t seed, hash;
    ce_node walkers[WALKERS], legs[WALKERS];
    ce_animation *gaits[2];
    ce_sprite sprite;
    long long requests_at[2];
} game;

static ce_result add_gaits(void) {
    for (int i = 0; i < 2; i++) {
        const double end = 0.21 + 0.1 * i;
        const ce_track tracks[] = {
            TRACK(NULL, CE_TRACK_TRAVEL_X, {0, 0, CE_EASE_SINE}, {end, i ? -7 : 5}),
            TRACK("leg", CE_TRACK_ROTATION, {0, -1}, {0.1, 1, CE_EASE_OUT}, {end, -1})};
        const ce_animation_desc desc = {"gait", tracks,       2, &(ce_animation_cue){0.1, "foot"},
                                        1,      .loops = true};
        CE_TRY(ce_animation_create(scene, &desc, &game.gaits[i]));
    }
    return CE_OK;
}

static ce_result init(ce_context *context) {
    memset(&game, 0, sizeof game);
    game.sprite = ce_sprite_at((ce_texture){0}, (ce_vec2){0});
    CE_TRY(
        ce_texture_create(context, &(ce_image){1, 1, (uint8_t[4]){0}}, NULL, &game.sprite.texture));
    CE_TRY(add_gaits());
    for (int i = 0; i < WALKERS; i++) {
        CE_TRY(ce_node_create(scene, &(ce_node_desc){.order.y_sort = true}, &game.walkers[i]));
        CE_TRY(
            ce_node_create(scene, &(ce_node_desc){"leg", game.walkers[i], {0, 2}}, &game.legs[i]));
        const ce_node_level level = {{&game.sprite}};
        CE_TRY(ce_node_set_levels(scene, game.legs[i], &level, 1));
        CE_TRY(ce_node_play(scene, game.walkers[i], game.gaits[i % 2], NULL));
    }
    for (int i = 0; i < 40; i++) {
        ce_node stone;
        CE_TRY(ce_node_create(scene, &(ce_node_desc){.position = any_point(&game.seed, 3000)},
                              &stone));
        CE_TRY(ce_node_set_sprite(scene, stone, &game.sprite));
    }
    const ce_follower_desc desc = {game.walkers[0], .dead_zone = {4, 4}, .lag_seconds = 0.1f};
    return ce_follower_create(scene, &desc, &theatre.follower);
}

static ce_result update(ce_tick *tick) {
    size_t count = 0;
    const ce_animation_event *events = ce_scene_get_events(scene, &count);
    for (size_t i = 0; i < count; i++) {
        game.hash = hash_bytes(game.hash, &events[i].seconds, sizeof events[i].seconds);
        CE_TRY(ce_node_play(scene, events[i].node, game.gaits[test_random(&game.seed, 2)],
                            &(ce_play_desc){0.15}));
    }
    const ce_node chosen = game.walkers[test_random(&game.seed, WALKERS)];
    if (tick->index % 16 == 0) CE_TRY(ce_node_teleport(scene, chosen, any_point(&game.seed, 30)));
    for (int i = 0; i < WALKERS; i++) {
        ce_pose poses[2];
        CE_TRY(ce_node_get_shown_pose(scene, game.legs[i], &poses[0], &poses[1]));
        game.hash = hash_bytes(game.hash, poses, sizeof poses);
    }
    /* Now and then only, so that it would show if drawing a frame moved the camera. */
    if (tick->index % 7 == 0) {
        const ce_camera camera = ce_follower_get_camera(theatre.follower);
        game.hash = hash_bytes(game.hash, &camera.position, sizeof camera.position);
    }
    if (tick->index % 5000 == 4999) game.requests_at[tick->index / 5000] = rig.heap.requests;
    return CE_OK;
}

static ce_result run(test_theatre settings) {
    settings.init = init;
    settings.update = update;
    settings.snap = 1;
    theatre_set(&settings);
    ce_result result = rig_create(&theatre.rig);
    if (result == CE_OK) result = ce_runtime_run(rig.runtime);
    rig_destroy();
    return result;
}

/* Each reading is later, so that a frame has a few steps, as on a slow display. */
static int64_t hurry(void *now_ns) {
    return atomic_fetch_add((atomic_llong *)now_ns, 23000000);
}

static void state_is_equal_in_every_mode_with_any_workers_and_frames(void **state) {
    (void)state;
    atomic_llong now_ns = 0;
    const struct {
        ce_run_mode mode;
        int workers;
        ce_clock clock;
    } runs[] = {{CE_RUN_SEQUENTIAL, 1},
                {CE_RUN_SEQUENTIAL, 4, {.now = hurry, .self = &now_ns}},
                {CE_RUN_CONCURRENT, 2, {.now = hurry, .self = &now_ns}}};
    uint64_t first = 0;
    for (size_t i = 0; i < CE_COUNT_OF(runs); i++) {
        assert_ok(run((test_theatre){
            .rig = {.context = {.worker_count = runs[i].workers, .clock = runs[i].clock},
                    .runtime = {runs[i].mode, .tick_limit = 10000}},
            .draw.parallel_from = i == 1 ? 2 : 0}));
        if (i == 0) first = game.hash;
        if (i == 0) assert_int_equal(game.requests_at[0], game.requests_at[1]);
        assert_int_not_equal(game.hash, 0);
        assert_int_equal(game.hash, first);
    }
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    test_theatre settings = {.rig.runtime.tick_limit = 15};
    assert_ok(run(settings));
    const uint64_t whole = game.hash;
    int failures = 0;
    for (long long left = rig.heap.requests; left > 0; left--) {
        settings.rig.refuse_request = left;
        const ce_result result = run(settings);
        failures += result != CE_OK;
        assert_true(result == CE_OK ? game.hash == whole : result == CE_ERROR_MEMORY);
    }
    assert_true(failures > 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_is_equal_in_every_mode_with_any_workers_and_frames),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
