/* The inspector, worked with the mouse and the keyboard, and the example that shows it. */
#include "input/player.h"
#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"

#include <ce/inspector.h>
#include <ce/physics.h>
#include <ce/scene.h>

/* Where its controls are, with ImGui's default style. */
static const ce_vec2 pause_button = {46, 46}, step_button = {112, 46}, back_button = {180, 46},
                     oldest_moment = {20, 70}, speed = {100, 92}, bodies_tab = {90, 116},
                     characters_tab = {160, 116}, assets_tab = {230, 116}, filter = {100, 138},
                     first_row = {100, 161}, first_body = {100, 155}, first_character = {100, 138},
                     position_x = {60, 348}, third_field = {60, 394}, hidden = {26, 440};

enum {
    HISTORY = 50
};

static struct game {
    ce_scene *scene;
    ce_physics *world;
    ce_imgui *gui;
    ce_inspector *inspector;
    ce_node flag, ball_node;
    ce_body ball;
    ce_character hero;
    int ticks; /* Rewound. */
    int64_t time_ns;
    uint64_t hashes[1000]; /* Of the world after that many ticks. */
    int differences;
    int rewinds;
    bool ends_all, ends_scene, ends_world;
} game;

static bool no_history;

static ce_result start(void *self, ce_context *context) {
    (void)self;
    ce_assets *assets = NULL;
    CE_TRY(ce_assets_create(context, NULL, &assets));
    CE_TRY(ce_assets_load_texture(assets, "assets/crate.png", NULL, &(ce_texture){0}));
    CE_TRY(ce_scene_create(context, NULL, &game.scene));
    CE_TRY(ce_physics_create(context, NULL, &game.world));
    CE_TRY(ce_node_create(game.scene, &(ce_node_desc){"ball"}, &game.ball_node));
    CE_TRY(ce_node_create(game.scene, &(ce_node_desc){"flag##%s", game.ball_node}, &game.flag));
    CE_TRY(ce_body_create(game.world, &(ce_body_desc){.collider.shape = ce_physics_circle(4)},
                          &game.ball));
    CE_TRY(ce_body_bind(game.world, game.ball, game.scene, game.ball_node));
    const ce_character_desc hero = ce_character_at((ce_vec2){-100, 0}, (ce_vec2){8, 8});
    CE_TRY(ce_character_create(game.world, &hero, &game.hero));
    CE_TRY(ce_imgui_create(context, NULL, &game.gui));
    const ce_snapshot_part own = ce_snapshot_of_bytes(&game.ticks, sizeof game.ticks);
    return ce_inspector_create(
        context, &(ce_inspector_desc){game.scene, game.world, assets, &own, 1, HISTORY, no_history},
        &game.inspector);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    uint64_t *known = &game.hashes[game.ticks];
    const uint64_t hash = game.world ? ce_physics_hash(game.world) : 0;
    game.differences += *known && *known != hash;
    *known = hash;
    game.ticks += tick->delta_ns > 0;
    game.time_ns = tick->time_ns;
    if (game.rewinds) CE_TRY(ce_inspector_rewind(game.inspector, game.rewinds));
    game.rewinds = 0;
    if (game.ends_scene) CE_TRY(ce_scene_destroy(game.scene));
    if (game.ends_world) CE_TRY(ce_physics_destroy(game.world));
    if (game.ends_scene) game.scene = NULL;
    if (game.ends_world) game.world = NULL;
    if (!game.ends_all) return ce_inspector_show(game.inspector);
    ce_inspector_destroy(game.inspector);
    game.inspector = NULL;
    ce_tick_stop(tick);
    return ce_scene_destroy(game.scene);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    return ce_imgui_draw(game.gui, frame);
}

static void begin(void **state, bool opengl) {
    game = (struct game){0};
    rig_begin(&(rig_desc){
        opengl,
        {.width = 340, .height = 520, .strict = true, .asset_folder = EXAMPLES "/imgui"},
        {test_mode(state), {CE_TIMING_FIXED, .step_ns = 10 * CE_MILLISECOND}},
        {.init_simulation = start, .update = update, .prepare_render_frame = prepare}});
    rig_step(3);
}

static void click(ce_vec2 point) {
    send_event((ce_event){CE_EVENT_POINTER, .value = point});
    rig_step(2);
    tap(CE_BUTTON_LEFT);
    rig_step(4);
}

static void type(const char *text) {
    for (; *text; text++) send_event((ce_event){CE_EVENT_TEXT, .character = (uint32_t)*text});
    tap(CE_KEY_ENTER);
    rig_step(6);
}

static void enter(ce_vec2 field, const char *text) {
    press(CE_KEY_LEFT_CONTROL);
    click(field);
    let_go(CE_KEY_LEFT_CONTROL);
    rig_step(1);
    type(text);
}

static void assert_at_tick(int ticks) {
    assert_int_equal(game.ticks, ticks);
    assert_int_equal(game.time_ns, 10 * CE_MILLISECOND * ticks);
    assert_int_equal(game.differences, 0);
}

static void it_pauses_steps_and_rewinds(void **state) {
    begin(state, false);
    rig_step(2 * HISTORY);
    click(pause_button);
    const int paused_at = game.ticks;
    rig_step(5);
    assert_at_tick(paused_at);
    click(step_button);
    assert_at_tick(paused_at + 1);
    click(back_button);
    assert_at_tick(paused_at);
    click(oldest_moment);
    assert_at_tick(paused_at + 2 - HISTORY);
    game.rewinds = -1000;
    rig_step(2);
    assert_at_tick(paused_at + 1);

    /* Playing on from the past gives the same states again, and forgets the old future. */
    game.rewinds = 30;
    rig_step(2);
    click(pause_button);
    rig_step(5);
    const int running_at = game.ticks;
    assert_in_range(running_at, paused_at - 25, paused_at - 15);
    game.rewinds = 3;
    rig_step(2);
    assert_at_tick(running_at + 1 - 3);
    game.rewinds = -1000;
    rig_step(2);
    assert_at_tick(running_at + 1);

    enter(speed, "0.5");
    assert_near(ce_game_clock_get_scale(rig.context), 0.5, 0);
    rig_end();
}

static void it_edits_nodes_bodies_and_characters(void **state) {
    begin(state, false);
    click(pause_button);
    click(first_row);
    enter(position_x, "5"); /* Its body drives it, so the field is disabled. */
    click(filter);
    type("##%s");
    click(first_row);
    enter(position_x, "12.5");
    enter(third_field, "3");
    click(hidden);
    ce_node_info info;
    assert_ok(ce_node_get_info(game.scene, game.flag, &info));
    assert_true(info.hidden);

    click(bodies_tab);
    click(first_body);
    enter(position_x, "-40");
    enter(third_field, "70");
    ce_body_state ball;
    assert_ok(ce_body_get_state(game.world, game.ball, &ball));
    assert_true(ball.poses.current.position.x == -40 && ball.velocity.x == 70);

    click(characters_tab);
    click(first_character);
    enter(position_x, "64");
    ce_character_state hero;
    assert_ok(ce_character_get_state(game.world, game.hero, &hero));
    assert_near(hero.poses.current.position.x, 64, 0);

    assert_ok(ce_runtime_end(rig.runtime));
    ce_pose pose;
    assert_ok(ce_node_get_pose(game.scene, game.flag, &pose));
    assert_true(pose.position.x == 12.5f && pose.scale.x == 3);
    rig_destroy();
}

static void it_shows_a_texture_of_the_store(void **state) {
    begin(state, true);
    click(assets_tab);
    click(first_row);
    rig.keeps_pictures = true;
    rig_step(1);
    const ce_region edge = picture_find(&rig.picture, 0x4a2e1c);
    assert_true(edge.y > position_x.y && edge.width > 100 && abs(edge.width - edge.height) <= 1);
    game.ends_all = true;
    rig_step(1);
    rig_end();
}

static void destroy_inspector(void *self) {
    ce_inspector_destroy(self);
}

static void its_owner_may_destroy_it_in_a_cleanup(void **state) {
    begin(state, false);
    ce_cleanup owner = {0};
    ce_cleanup_add(rig.context, &owner, destroy_inspector, game.inspector);
    rig_step(5);
    rig_end(); /* It checks that each block was freed once. */
}

static void the_scene_and_the_world_may_be_destroyed_under_it(void **state) {
    for (int round = 0; round < 4; round++) {
        no_history = round / 2;
        begin(state, false);
        if (round % 2) click(bodies_tab);
        click(first_row);
        game.ends_scene = round % 2 == 0;
        game.ends_world = round % 2 == 1;
        rig_step(3);
        game.ends_scene = game.ends_world = true;
        rig_step(3);
        const int ticks = game.ticks;
        game.rewinds = 5;
        rig_step(3);
        assert_int_equal(game.ticks, ticks + 1);
        rig_end();
    }
    no_history = false;
}

static ce_result show_too_early(void *self, ce_context *context) {
    CE_TRY(ce_inspector_create(context, NULL, self));
    return ce_inspector_show(*(ce_inspector **)self);
}

static void misuse_is_an_error(void **state) {
    (void)state;
    ce_inspector *inspector = NULL;
    assert_ok(rig_create(&(rig_desc){.hooks.init_simulation = show_too_early, .game = &inspector}));
    assert_fails(ce_inspector_create(rig.context, &(ce_inspector_desc){.history = -1}, &inspector),
                 CE_ERROR_ARGUMENT, "history is -1");
    assert_fails(
        ce_inspector_create(rig.context, &(ce_inspector_desc){.part_count = 1}, &inspector),
        CE_ERROR_ARGUMENT, "parts");
    const ce_snapshot_part nothing = {0};
    assert_fails(ce_inspector_create(rig.context,
                                     &(ce_inspector_desc){.parts = &nothing, .part_count = 1},
                                     &inspector),
                 CE_ERROR_ARGUMENT, "is of nothing");
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_STATE, "ce_imgui_create");
    rig_destroy();
}

static void the_example_shows_the_game_twice(void **state) {
    (void)state;
    const ce_path path = test_scratch_path("imgui.png");
    assert_quiet_success(
        process_run((command){WORDS(PROGRAM, "--headless", "--strict", "--concurrent", "--size",
                                    "640x360", "--ticks", "4", "--screenshot", path.text)}));
    ce_image picture = picture_load(path.text);
    assert_true(picture_count(&picture, (ce_region){382, 37, 240, 160}, 0xd99a55) > 500);
    assert_true(picture_count(&picture, (ce_region){330, 320, 310, 40}, 0x3d5a45) == 310 * 40);
    ce_image_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(it_pauses_steps_and_rewinds),
        in_both_modes(it_edits_nodes_bodies_and_characters),
        in_both_modes(it_shows_a_texture_of_the_store),
        in_both_modes(its_owner_may_destroy_it_in_a_cleanup),
        in_both_modes(the_scene_and_the_world_may_be_destroyed_under_it),
        cmocka_unit_test(misuse_is_an_error),
        cmocka_unit_test(the_example_shows_the_game_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
