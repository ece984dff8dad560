/* Horde apart from winning: losing, pausing, two players, touch, edits, replays and draw calls. */
#include "context/context.h"
#include "player.h"
#include "support/await.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

static struct hero *const red = &game.night.heroes[0], *const blue = &game.night.heroes[1];

/* Writes the short night to a scratch file, with one piece of it replaced. */
static const char *edit_tuning(const char *old, const char *new) {
    static ce_path path;
    path = test_scratch_path("tuning.json");
    ce_bytes file;
    assert_ok(ce_file_read(NULL, HORDE_ASSETS "/" SHORT_NIGHT, 4000, &file));
    char before[4096] = "", after[4096];
    memcpy(before, file.data, file.size);
    ce_bytes_free(&file);
    const char *found = strstr(before, old);
    assert_non_null(found);
    snprintf(after, sizeof after, "%.*s%s%s", (int)(found - before), before, new,
             found + strlen(old));
    assert_ok(ce_file_write(path.text, after, strlen(after)));
    return path.text;
}

static uint64_t count_problems(void) {
    return ce_runtime_get_stats(ce_context_get_runtime(test.context)).problems;
}

static void an_unarmed_hero_is_overrun_and_can_start_again(void **state) {
    player_begin((ce_app_desc){0}, edit_tuning("\"start\": 20, ", "\"start\": 0, "));
    choose(0);
    ce_test_move_axis(&test, CE_AXIS_LEFT_STICK, (ce_vec2){0, 0}); /* This plugs a gamepad in. */
    const cei_motor *motor = &test.context->motors.seats[0];
    for (; red->wounds == 0; step(1)) assert_int_equal(motor->duration_ns, 0);
    assert_true(motor->heavy > 0 && motor->duration_ns > 0);
    while (game.screen == PLAY) step(1);
    assert_int_equal(game.screen, LOST);
    assert_true(red->is_down && game.night.seconds > 5);
    step(2);
    assert_true(ce_game_clock_get_scale(test.context) < 0.2);
    step(210);
    choose(0);
    assert_int_equal(game.screen, PLAY);
    assert_true(!red->is_down && red->wounds == 0 && game.night.seconds < 1);
    assert_near(ce_game_clock_get_scale(test.context), 1, 0);
    player_end();
}

static void a_pause_holds_the_night_and_blurs_it(void **state) {
    player_begin((ce_app_desc){0}, SHORT_NIGHT);
    choose(0);
    ce_test_press(&test, CE_KEY_D);
    step(20);
    tap(CE_KEY_ESCAPE);
    const uint64_t hash = hash_night();
    step(30);
    assert_int_equal(game.screen, PAUSE);
    assert_int_equal(hash_night(), hash);
    assert_near(game.blur, 1, 0);
    const float x = red->position.x;
    tap(CE_KEY_ESCAPE);
    step(15);
    assert_int_equal(game.screen, PLAY);
    assert_near(game.blur, 0, 0);
    assert_true(red->position.x > x + 10);
    player_end();
}

static void a_thumb_walks_and_dashes(void **state) {
    player_begin((ce_app_desc){0}, SHORT_NIGHT);
    choose(0);
    const ce_vec2 start = red->position;
    ce_test_touch(&test, 0, (ce_vec2){100, 620});
    step(1);
    ce_test_touch(&test, 0, (ce_vec2){300, 620});
    step(30);
    assert_near(red->position.x - start.x, 36, 3);
    ce_test_touch(&test, 1, (ce_vec2){1210, 650});
    step(12);
    assert_near(red->position.x - start.x, 36 + 65, 8);
    player_end();
}

static void two_players_part_and_one_brings_the_other_back(void **state) {
    player_begin((ce_app_desc){0}, SHORT_NIGHT);
    choose(1);
    const ce_vec2 starts[] = {red->position, blue->position};
    ce_test_press(&test, CE_KEY_A);
    ce_test_press(&test, CE_KEY_DOWN);
    step(60);
    ce_test_release(&test, CE_KEY_A);
    ce_test_release(&test, CE_KEY_DOWN);
    assert_near(ce_vec2_distance(red->position, ce_vec2_add(starts[0], (ce_vec2){-72, 0})), 0, 1);
    assert_near(ce_vec2_distance(blue->position, ce_vec2_add(starts[1], (ce_vec2){0, 72})), 0, 1);
    assert_true(ce_vec2_distance(blue->rig.camera.position, blue->position) < 12);
    assert_near(blue->rig.camera.viewport.x, 0.5, 0);

    blue->is_down = true;
    while (game.screen == PLAY) play_a_moment();
    assert_int_equal(game.screen, CARDS);
    assert_false(blue->is_down);
    assert_near(blue->wounds, 50, 0);
    player_end();
}

/* The store looks at its files on the real clock. */
#define STEP_UNTIL(condition) test_await((step(1), (condition)))

static void a_broken_tuning_file_can_be_mended_while_it_runs(void **state) {
    test.allow_problems = true;
    player_begin((ce_app_desc){.context.hot_reload = true}, edit_tuning("20,", "20"));
    assert_null(game.tuning);
    assert_non_null(strstr(ce_asset_get_info(game.assets, game.tuning_file).message, "json:4"));
    edit_tuning("\"start\": 72", "\"start\": 80");
    STEP_UNTIL(game.tuning);
    step(30);
    assert_string_equal(ce_ui_get_focused_label(game.ui), "One player");
    choose(0);
    assert_int_equal(game.screen, PLAY);
    assert_near(game.powers[SPEED], 80, 0);

    tap(CE_KEY_ESCAPE);
    const uint64_t problems = count_problems();
    edit_tuning("\"start\": 72", "\"start\": \"fast\"");
    STEP_UNTIL(count_problems() > problems);
    assert_near(game.powers[SPEED], 80, 0);
    edit_tuning("\"imp\":", "\"misspelt\":");
    STEP_UNTIL(game.powers[SPEED] == 72);
    tap(CE_KEY_ESCAPE);
    step(120);
    assert_int_equal(game.night.enemy_count, 60);
    player_end();
}

static void a_recording_replays(void **state) {
    const ce_path path = test_scratch_path("horde.replay");
    player_begin((ce_app_desc){.context.record_path = path.text}, SHORT_NIGHT);
    choose(1);
    while (game.screen == PLAY) play_a_moment();
    pick_a_card(false);
    for (int i = 0; i < 10; i++) play_a_moment();
    const uint64_t hash = hash_night();
    player_end();

    game.tuning_path = SHORT_NIGHT;
    const ce_app_desc app = {.context = {.backend = CE_BACKEND_NULL,
                                         .asset_folder = HORDE_ASSETS,
                                         .replay_path = path.text}};
    char *words[] = {"horde", "--no-draw", "--strict", "--concurrent", NULL};
    assert_int_equal(ce_main(4, words, &app, &game_hooks, &game), 0);
    assert_int_equal(hash_night(), hash);
    memset(&game, 0, sizeof game);
}

static uint64_t count_draw_calls(void) {
    ce_runtime *runtime = ce_context_get_runtime(test.context);
    const uint64_t before = ce_runtime_get_stats(runtime).draw_calls;
    step(1);
    return ce_runtime_get_stats(runtime).draw_calls - before;
}

/* A paused game has no timers, and most of this player's frames are empty. */
static void a_night_that_begins_paused_has_its_own_minimap(void **state) {
    player_begin((ce_app_desc){0}, SHORT_NIGHT);
    choose(0);
    tap(CE_KEY_ESCAPE);
    step(20);
    tap(CE_KEY_DOWN);
    tap(CE_KEY_ENTER);
    ce_test_send(&test, &(ce_event){CE_EVENT_WINDOW_FOCUS, .down = false});
    uint64_t draw_calls = 0;
    while (game.night.seconds > 0) draw_calls = count_draw_calls();
    assert_int_equal(game.screen, PAUSE);
    assert_true(draw_calls > 0);
    player_end();
}

static ce_result play_every_cue(void *self, ce_context *context) {
    for (int i = HIT; i < CUE_COUNT; i++) media_cue(&game, i, red->position, 1);
    return CE_OK;
}

/* With two players, and with every effect at once under the pause menu. */
static void a_full_horde_takes_under_60_draw_calls(void **state) {
    game.starts_full = game.two_players = true;
    player_begin((ce_app_desc){0}, "tuning.json");
    step(15);
    assert_in_range(game.night.enemy_count, 9900, 10000);
    assert_true(game.night.kills > 0 && game.night.bolt_count > 200 && game.night.hero_count == 2);
    const uint64_t playing = count_draw_calls();
    assert_ok(ce_dispatch(test.context, CE_OWNER_SIMULATION, &(ce_work){play_every_cue}, NULL));
    step(2);
    tap(CE_KEY_ESCAPE);
    step(15);
    const uint64_t most = count_draw_calls();
    print_message("%d draw calls in play, and %d at most\n", (int)playing, (int)most);
    assert_in_range(playing, 10, most - 1);
    assert_in_range(most, 10, 59);
    player_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unarmed_hero_is_overrun_and_can_start_again),
        cmocka_unit_test(a_pause_holds_the_night_and_blurs_it),
        cmocka_unit_test(a_thumb_walks_and_dashes),
        cmocka_unit_test(two_players_part_and_one_brings_the_other_back),
        cmocka_unit_test(a_broken_tuning_file_can_be_mended_while_it_runs),
        cmocka_unit_test(a_recording_replays),
        cmocka_unit_test(a_night_that_begins_paused_has_its_own_minimap),
        cmocka_unit_test(a_full_horde_takes_under_60_draw_calls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
