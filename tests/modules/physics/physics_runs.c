/* A scene and a world within a run: the order of a step, the game clock, errors, and lifetimes. */
#include "modules/assets/depot.h"
#include "support/scratch.h"

#include <ce/physics.h>
#include <ce/scene.h>
#include <ce/ui.h>

#include <math.h>

#define STEP_NS (10 * CE_MILLISECOND)

static struct game {
    bool by_hand;
    ce_result (*update)(ce_tick *tick);
    ce_scene *scene;
    ce_physics *world;
    ce_node bound, animated;
    ce_body body;
    ce_animation *walk;
    ce_pose shown, previous, walked; /* In the latest frame. */
    size_t events, contacts;
} game;

static ce_result init(void *self, ce_context *context) {
    (void)self;
    CE_TRY(ce_scene_create(context, &(ce_scene_desc){.by_hand = game.by_hand}, &game.scene));
    CE_TRY(ce_physics_create(context, &(ce_physics_desc){.no_gravity = true, .step_ns = STEP_NS},
                             &game.world));
    CE_TRY(ce_node_create(game.scene, NULL, &game.bound));
    CE_TRY(ce_node_create(game.scene, NULL, &game.animated));
    CE_TRY(ce_body_create(game.world, &(ce_body_desc){.collider.shape = ce_physics_circle(1)},
                          &game.body));
    ce_body_bind(game.world, game.body, game.scene, game.bound);
    const ce_track track = {NULL, CE_TRACK_TRAVEL_X, (ce_keyframe[]){{0, 0}, {1, 100}}, 2};
    return ce_animation_create(
        game.scene, &(ce_animation_desc){"walk", &track, 1, &(ce_animation_cue){0.005, "step"}, 1},
        &game.walk);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    size_t events = 0;
    ce_scene_get_events(game.scene, &events);
    game.events += events;
    game.contacts += ce_physics_get_contacts(game.world).count;
    return game.update ? game.update(tick) : CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self, (void)frame;
    if (!game.scene) return CE_OK;
    CE_TRY(ce_node_get_shown_pose(game.scene, game.bound, &game.shown, &game.previous));
    CE_TRY(ce_node_get_shown_pose(game.scene, game.animated, &game.walked, NULL));
    return ce_draw_scene(ce_frame_begin_pass(frame, NULL), game.scene, NULL);
}

/* The game frees nothing, and the rig checks that no byte is left. */
static rig_desc describe(struct game settings, ce_run_mode mode) {
    game = settings;
    return (rig_desc){
        .runtime = {mode, {CE_TIMING_FIXED, STEP_NS}},
        .hooks = {.init_simulation = init, .update = update, .prepare_render_frame = prepare}};
}

static void begin(struct game settings) {
    depot_begin(describe(settings, CE_RUN_SEQUENTIAL), &(ce_assets_desc){.hot_reload = true});
}

static ce_result set_off(ce_tick *tick) {
    if (tick->index != 2) return CE_OK;
    ce_body_set_velocity(game.world, game.body, (ce_vec2){100, 0});
    ce_node_play(game.scene, game.animated, game.walk, NULL);
    return CE_OK;
}

static void what_update_sets_shows_in_the_frame_of_that_step(void **state) {
    rig_desc desc = describe((struct game){.update = set_off}, test_mode(state));
    desc.runtime.tick_limit = 3;
    assert_ok(rig_create(&desc));
    assert_ok(ce_runtime_run(rig.runtime));
    rig_destroy();
    assert_near(game.previous.position.x, 0, 1e-5);
    assert_near(game.shown.position.x, 1, 1e-5);
    assert_near(game.walked.position.x, 1, 1e-5);
}

static void slow_motion_moves_as_far_in_every_frame(void **state) {
    (void)state;
    begin((struct game){.update = set_off});
    rig_step(3);
    assert_ok(as_simulation(ce_game_clock_set_scale(rig.context, 0.15)));
    for (int i = 1; i <= 40; i++) {
        rig_step(1);
        assert_near(game.shown.position.x, 1 + 0.15 * i, 1e-4);
        assert_near(game.previous.position.x, 1 + 0.15 * (i - 1), 1e-4);
        assert_near(game.walked.position.x, 1 + 0.15 * i, 1e-4);
    }
    rig_end();
}

static void a_pause_stops_all_and_holds_back_what_the_last_step_found(void **state) {
    (void)state;
    begin((struct game){.update = set_off});
    ce_follower *follower;
    assert_ok(ce_follower_create(game.scene, &(ce_follower_desc){game.bound, .lag_seconds = 1},
                                 &follower));
    rig_step(2);
    const ce_body_desc sensor = {CE_BODY_STATIC,
                                 .collider = {ce_physics_circle(50), .sensor = true}};
    assert_ok(ce_body_create(game.world, &sensor, NULL));
    rig_step(1);
    const float camera = ce_follower_get_camera(follower).position.x;
    assert_ok(as_simulation(ce_game_clock_set_paused(rig.context, true)));
    rig_step(5);
    assert_near(game.shown.position.x, 1, 1e-5);
    assert_near(game.walked.position.x, 1, 1e-5);
    assert_near(ce_follower_get_camera(follower).position.x, camera, 0);
    assert_int_equal(game.events + game.contacts, 0);

    assert_ok(as_simulation(ce_game_clock_step(rig.context)));
    rig_step(5);
    assert_near(game.shown.position.x, 2, 1e-5);
    assert_near(game.walked.position.x, 2, 1e-5);
    assert_int_equal(game.events, 1);
    assert_int_equal(game.contacts, 1);
    rig_end();
}

static void a_scene_can_be_stepped_by_hand(void **state) {
    (void)state;
    begin((struct game){true, set_off});
    rig_step(5);
    assert_near(game.walked.position.x, 0, 0);
    assert_ok(ce_scene_advance(game.scene, CE_SECOND / 4));
    assert_fails(ce_scene_advance(game.scene, -1), CE_ERROR_ARGUMENT, "back in time");
    rig_step(1);
    assert_near(game.walked.position.x, 25, 1e-4);
    assert_int_equal(game.events, 1);
    rig_end();
}

static ce_result play_with_the_clock(ce_tick *tick) {
    ce_body_state state;
    CE_TRY(ce_body_get_state(game.world, game.body, &state));
    ce_tick_hash(tick, &state.poses.drawn, sizeof state.poses.drawn);
    if (ce_key_pressed(tick->input, CE_KEY_S)) CE_TRY(ce_game_clock_set_scale(tick->context, 0.3));
    return set_off(tick);
}

static void slow_motion_replays(void **state) {
    (void)state;
    const ce_path path = test_scratch_path("slow.replay");
    rig_desc desc = describe((struct game){.update = play_with_the_clock}, CE_RUN_SEQUENTIAL);
    desc.context.record_path = path.text;
    rig_begin(&desc);
    rig_step(5);
    rig_key(CE_KEY_S, true);
    rig_step(11);
    rig_end();
    assert_near(game.shown.position.x, 7, 1e-4);

    desc = describe((struct game){.update = play_with_the_clock}, CE_RUN_CONCURRENT);
    desc.context.replay_path = path.text;
    assert_ok(rig_create(&desc));
    assert_ok(ce_runtime_run(rig.runtime));
    rig_destroy();
    assert_near(game.shown.position.x, 7, 1e-4);
}

static void a_bad_value_is_a_problem_and_a_stale_handle_ends_the_run(void **state) {
    (void)state;
    for (int in_world = 0; in_world < 2; in_world++) {
        begin((struct game){0});
        rig.expects_complaints = true;
        ce_node_move(game.scene, game.animated, (ce_vec2){NAN, 0});
        ce_body_set_velocity(game.world, game.body, (ce_vec2){INFINITY, 0});
        rig_step(1);
        assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 2);

        ce_node_set_hidden(game.scene, (ce_node){0}, true);
        ce_body_wake(game.world, (ce_body){0});
        assert_fails(ce_scene_take_error(game.scene), CE_ERROR_NULL_HANDLE, "node");
        assert_fails(ce_physics_take_error(game.world), CE_ERROR_NULL_HANDLE, "body");
        rig_step(1);

        ce_node gone;
        assert_ok(ce_node_create(game.scene, NULL, &gone));
        assert_ok(ce_node_destroy(game.scene, gone));
        assert_ok(ce_body_destroy(game.world, game.body));
        if (in_world) {
            ce_body_wake(game.world, game.body);
            ce_body_wake(game.world, (ce_body){0});
        } else {
            ce_node_stop(game.scene, gone, 0);
            ce_node_stop(game.scene, (ce_node){0}, 0);
        }
        assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_STALE_HANDLE,
                     in_world ? "the body was destroyed" : "the node was destroyed");
        assert_int_equal(ce_runtime_end(rig.runtime), CE_ERROR_STALE_HANDLE);
        rig_destroy();
    }
}

static ce_result push(void *data, ce_context *context) {
    (void)data, (void)context;
    return ce_body_set_velocity(game.world, game.body, (ce_vec2){1, 0});
}

static void another_thread_may_not_change_a_world(void **state) {
    (void)state;
    begin((struct game){0});
    ce_task task;
    assert_ok(ce_job_submit(rig.context, (ce_group){0}, &(ce_work){push}, &task));
    assert_fails(ce_task_wait(rig.context, task), CE_ERROR_THREAD, "only simulation");
    assert_int_equal(ce_physics_take_error(game.world), CE_ERROR_THREAD);
    rig_end();
}

static void a_dead_body_names_nothing_in_any_later_world(void **state) {
    (void)state;
    ce_body first = {0};
    for (int i = 0; i < 9000; i++) {
        ce_physics *world;
        ce_body body;
        assert_ok(ce_physics_create(NULL, NULL, &world));
        assert_ok(ce_body_create(world, &(ce_body_desc){0}, &body));
        assert_false(ce_body_exists(world, first));
        if (i == 0) first = body;
        assert_ok(ce_physics_destroy(world));
    }
}

static void put_sensor(const char *corner) {
    char text[512];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
             "<objectgroup id='1' name='zones'><object id='1' x='100'><properties>"
             "<property name='sensor' type='bool' value='true'/></properties>"
             "<polygon points='0,0 40,0 %s 0,40'/></object></objectgroup></map>",
             corner);
    depot_put("zones.tmx", text);
}

static size_t sensors_at(float x, float y) {
    ce_physics_part part;
    size_t count = 0;
    assert_ok(ce_physics_find_at(game.world, (ce_vec2){x, y}, &(ce_physics_query){.sensors = true},
                                 &part, 1, &count));
    return count;
}

static void an_edit_that_cannot_be_built_leaves_the_terrain_as_it_was(void **state) {
    (void)state;
    put_sensor("40,40");
    begin((struct game){0});
    rig.expects_complaints = true;
    ce_asset map;
    ce_map_instance *instance = NULL;
    assert_ok(as_simulation(ce_assets_load_map(assets, "zones.tmx", NULL, &map)));
    const char *const corners[] = {"10,10", "80,80", "40,40"};
    for (uint32_t i = 0; i < 3; i++) {
        test_await((rig_step(1), revision_of(map) == i + 1));
        assert_ok(ce_asset_follow_map(assets, map, &instance));
        if (i == 0)
            assert_ok(
                ce_map_terrain_create(game.world, instance, &(ce_map_terrain_desc){"zones"}, NULL));
        rig_step(5);
        assert_int_equal(sensors_at(135, 35), 1);
        assert_int_equal(sensors_at(170, 70), i == 2);
        assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, i > 0);
        put_sensor(corners[i]);
    }
    rig_end();
}

static void things_may_be_destroyed_in_any_order_or_left(void **state) {
    (void)state;
    depot_put_map("map.tmx", "1,1");
    depot_put_sheet("fox.json", "run");
    depot_put_image("art/tiles.tga", 8, ce_color_hex(0xffffff));
    depot_put_image("fox.tga", 8, ce_color_hex(0xffffff));
    for (uint64_t round = 0, seed = 1; round < 60; round++) {
        begin((struct game){0});
        const ce_map *map;
        const ce_animation_sheet *sheet;
        ce_map_instance *instance;
        ce_animation *clip;
        ce_ui *ui;
        assert_ok(ce_ui_create(rig.context, &ui));
        assert_ok(ce_map_load(rig.context, "map.tmx", NULL, &map));
        assert_ok(ce_animation_sheet_load(rig.context, "fox.json", NULL, &sheet));
        assert_ok(ce_map_instance_create(map, &instance));
        assert_ok(ce_scene_add_map(game.scene, instance, NULL, NULL));
        assert_ok(ce_map_terrain_create(game.world, instance,
                                        &(ce_map_terrain_desc){"ground", .solid = true}, NULL));
        assert_ok(
            ce_animation_create_clip(game.scene, &(ce_clip_animation_desc){&sheet->all}, &clip));
        assert_ok(ce_node_play(game.scene, game.animated, clip, NULL));
        for (uint64_t i = 0; i < round % 12; i++) {
            switch (test_random(&seed, 6)) {
            case 0:
                ce_map_release(map), map = NULL;
                break;
            case 1:
                ce_map_instance_destroy(instance), instance = NULL;
                break;
            case 2:
                ce_animation_sheet_destroy(sheet), sheet = NULL;
                break;
            case 3:
                ce_ui_destroy(ui), ui = NULL;
                break;
            case 4:
                assert_ok(as_simulation(ce_physics_destroy(game.world)));
                game.world = NULL;
                break;
            default:
                assert_ok(as_simulation(ce_scene_destroy(game.scene)));
                game.scene = NULL;
            }
            const uint64_t before = ce_runtime_get_stats(rig.runtime).sprites;
            rig_step(2);
            assert_int_equal(ce_runtime_get_stats(rig.runtime).sprites - before,
                             game.scene ? 6 : 0);
        }
        rig_end();
    }
}

static ce_result describe_and_destroy(void *calls, ce_ui *ui) {
    ++*(int *)calls;
    ce_ui_begin_panel(ui, "panel", NULL);
    ce_ui_destroy(ui);
    ce_ui_button(ui, "after");
    return CE_OK;
}

static ce_result show_a_menu(ce_tick *tick) {
    ce_ui *ui;
    int calls = 0;
    CE_TRY(ce_ui_create(tick->context, &ui));
    CE_TRY(ce_ui_update(ui, tick, describe_and_destroy, &calls));
    return calls == 1 ? CE_OK : ce_fail(CE_ERROR_FAILED, "it was described %d times", calls);
}

static void a_menu_may_destroy_itself(void **state) {
    (void)state;
    begin((struct game){.update = show_a_menu});
    rig_step(3);
    rig_end();
}

static ce_result set_off_at_once(void *self, ce_context *context) {
    CE_TRY(init(self, context));
    return ce_body_set_velocity(game.world, game.body, (ce_vec2){100, 0});
}

static float first_seen;

static ce_result look(ce_tick *tick) {
    ce_body_state state;
    CE_TRY(ce_body_get_state(game.world, game.body, &state));
    if (tick->index == 0) first_seen = state.poses.current.position.x;
    return CE_OK;
}

static void a_recording_of_format_1_has_physics_step_before_the_update(void **state) {
    (void)state;
    const ce_path path = test_scratch_path("old.replay");
    for (int replays = 0; replays < 2; replays++) {
        rig_desc desc = describe((struct game){.update = look}, CE_RUN_SEQUENTIAL);
        desc.hooks.init_simulation = set_off_at_once;
        desc.runtime.tick_limit = 3;
        *(replays ? &desc.context.replay_path : &desc.context.record_path) = path.text;
        assert_ok(rig_create(&desc));
        assert_ok(ce_runtime_run(rig.runtime));
        rig_destroy();
        assert_near(first_seen, replays, 1e-5);
        assert_near(game.shown.position.x, 3, 1e-5);

        ce_bytes file;
        assert_ok(ce_file_read(NULL, path.text, 1 << 20, &file));
        file.data[8] = 1;
        assert_ok(ce_file_write(path.text, file.data, file.size));
        ce_bytes_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(what_update_sets_shows_in_the_frame_of_that_step),
        cmocka_unit_test(slow_motion_moves_as_far_in_every_frame),
        cmocka_unit_test(a_pause_stops_all_and_holds_back_what_the_last_step_found),
        cmocka_unit_test(a_scene_can_be_stepped_by_hand),
        cmocka_unit_test(slow_motion_replays),
        cmocka_unit_test(a_recording_of_format_1_has_physics_step_before_the_update),
        cmocka_unit_test(a_bad_value_is_a_problem_and_a_stale_handle_ends_the_run),
        cmocka_unit_test(another_thread_may_not_change_a_world),
        cmocka_unit_test(a_dead_body_names_nothing_in_any_later_world),
        cmocka_unit_test(an_edit_that_cannot_be_built_leaves_the_terrain_as_it_was),
        cmocka_unit_test(things_may_be_destroyed_in_any_order_or_left),
        cmocka_unit_test(a_menu_may_destroy_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
