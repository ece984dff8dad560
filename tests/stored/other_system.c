/* What a player stores on Windows opens on Linux, and the other way round. This runs under Wine,
 * and starts the programs of a Linux build too. */
#include "lantern/routes.h"
#include "lantern/visit.h"
#include "programs/desktop.h"
#include "programs/picture.h"
#include "support/scratch.h"

static int start(void **state) {
    if (!ce_file_get_stamp(LINUX_PROGRAMS "/first_game") ||
        !ce_file_get_stamp(LINUX_PROGRAMS "/lantern"))
        fail_msg("first_game and lantern are not in %s: build the preset test", LINUX_PROGRAMS);
    return desktop_start(state);
}

/* Until the sign has moved by that much across the window. */
static void walk(const char *keys, int pixels) {
    const int from = picture_find(desktop_look(), COLOR_SIGN).x;
    for (const double deadline = deadline_start();
         abs(picture_find(desktop_look(), COLOR_SIGN).x - from) < pixels;) {
        desktop_hold_briefly(keys);
        deadline_rest(deadline, "the fox to walk");
    }
}

/* The state is the program that records, and the one that replays. A replay fails at the first tick
 * whose hash differs. */
static void a_recording_replays_to_the_same_hashes_and_picture(void **state) {
    const char *const *programs = *state;
    const ce_path recording = test_scratch_path("tour d'île.replay");
    const ce_path shots[] = {test_scratch_path("played.png"), test_scratch_path("replayed.png")};
    desktop_launch(WORDS(programs[0], "--size", "320x200", "--seed", "7", "--record",
                         recording.text, "--screenshot", shots[0].text));
    for (const double deadline = deadline_start(); !picture_find(desktop_look(), COLOR_SIGN).width;)
        deadline_rest(deadline, "the island");
    walk("Right", 24);
    walk("Left+Down", 16);
    desktop_tap("Escape");
    assert_quiet_success(desktop_finish());

    assert_quiet_success(process_run((command){WORDS(
        programs[1], "--headless", "--replay", recording.text, "--screenshot", shots[1].text)}));
    ce_image played = picture_load(shots[0].text), replayed = picture_load(shots[1].text);
    assert_int_equal(picture_difference(&played, &replayed), 0);
    ce_image_free(&played);
    ce_image_free(&replayed);
}

static void lantern_played_to_its_end_replays_on_linux(void **state) {
    const ce_path recording = test_scratch_path("lantern.replay");
    player_begin(
        (rig_desc){.context = {.width = 1152, .height = 648, .record_path = recording.text}},
        "played", NULL);
    uint64_t hashes[LEVEL_COUNT];
    play_to_the_end(hashes);
    rig_end();
    const char *lantern = LINUX_PROGRAMS "/lantern";
    assert_quiet_success(process_run(
        (command){WORDS(lantern, "--headless", "--no-draw", "--replay", recording.text)}));
}

/* Linux writes both files anew from what it read, so nothing comes back that it did not understand.
 */
static void a_save_and_bindings_go_to_linux_and_come_back(void **state) {
    player_begin((rig_desc){0}, "saves", NULL);
    const ce_binding jump = {CE_KEY_J};
    assert_ok(ce_action_set_bindings(rig.context, game.controls.jump, &jump, 1));
    game.progress = (struct progress){"Nùr 灯", .music = 0.5f, .best_ms = {70000, 1, 300},
                                      .fireflies = {12, 0, 7}};
    game.unsaved = game.controls_unsaved = true;
    rig_end();
    const struct progress before = game.progress;

    visit_begin(LINUX_PROGRAMS "/lantern", "saves");
    visit_options();
    assert_visited("saves", &before);
    rig_step(60);
    tap(CE_KEY_J);
    rig_step(1);
    assert_false(game.level->hero.on_ground);
    rig_end();
}

int main(void) {
    const char *to_linux[] = {FIRST_GAME, LINUX_PROGRAMS "/first_game"};
    const char *to_windows[] = {to_linux[1], to_linux[0]};
    const struct CMUnitTest tests[] = {
        {"a recording goes from Windows to Linux",
         a_recording_replays_to_the_same_hashes_and_picture, NULL, desktop_clear, to_linux},
        {"a recording goes from Linux to Windows",
         a_recording_replays_to_the_same_hashes_and_picture, NULL, desktop_clear, to_windows},
        cmocka_unit_test(lantern_played_to_its_end_replays_on_linux),
        cmocka_unit_test_teardown(a_save_and_bindings_go_to_linux_and_come_back, desktop_clear),
    };
    return cmocka_run_group_tests(tests, start, desktop_stop);
}
