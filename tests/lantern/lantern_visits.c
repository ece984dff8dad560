/* Short runs of Lantern: its menus, its save, and edits to its files. */
#include "player.h"

#include "os/scratch.h"
#include "programs/process.h"
#include "support/scratch.h"

static uint64_t seeds = LEVEL_COUNT; /* An argument gives more. */

static void options_and_controls_are_kept(void **state) {
    player_begin((rig_desc){0}, "options", NULL);
    choose("Options");
    tap(CE_KEY_RIGHT);
    assert_string_equal(ce_ui_get_focused_label(game.ui), "اللغة");
    choose("Controls");
    choose("Jump");
    tap(CE_KEY_J);
    rig_end();

    player_begin((rig_desc){0}, "options", NULL);
    assert_string_equal(ce_ui_get_focused_label(game.ui), "العب");
    start_as("Ann");
    tap(CE_KEY_SPACE);
    assert_true(game.level->hero.on_ground);
    tap(CE_KEY_J);
    assert_false(game.level->hero.on_ground);
    rig_end();
}

static void a_finger_pauses_and_resumes_and_the_signs_name_its_buttons(void **state) {
    player_begin((rig_desc){.context = {.width = 844, .height = 390}}, "touch", NULL);
    by_touch = true;
    start_as("Ann");
    assert_string_equal(game.jump_label.text, "A");
    tap_screen((ce_vec2){422, 30});
    assert_int_equal(game.screen, SCREEN_PAUSE);
    ce_rect button;
    assert_true(ce_ui_find(game.ui, "Resume", &button) && button.height >= 44);
    choose("Resume");
    assert_int_equal(game.screen, SCREEN_PLAY);
    tap(CE_KEY_LEFT);
    assert_string_equal(game.jump_label.text, "Space");
    rig_end();
}

static bool is_fullscreen(void) {
    ce_window_settings settings;
    assert_ok(ce_window_get_settings(rig.context, &settings));
    return settings.fullscreen;
}

static void it_opens_fullscreen_unless_the_command_line_has_a_size(void **state) {
    player_begin((rig_desc){0}, "fullscreen", NULL);
    choose("Options");
    choose("Fullscreen");
    assert_true(is_fullscreen());
    rig_end();

    rig_begin(&(rig_desc){.hooks.init_platform = game_hooks.init_platform, .game = &game});
    assert_true(is_fullscreen());
    rig_end();

    player_begin((rig_desc){.context.forces_size = true}, "fullscreen", NULL);
    assert_true(game.progress.fullscreen);
    assert_false(is_fullscreen());
    rig_end();
}

static void a_pad_jumps_and_pauses_everything(void **state) {
    player_begin((rig_desc){0}, "pad", NULL);
    start_as("Ann");
    tap(CE_PAD_SOUTH);
    assert_false(game.level->hero.on_ground);
    const float start = game.level->hero.feet.x;
    tap(CE_PAD_WEST);
    tap(CE_PAD_START);
    assert_int_equal(game.screen, SCREEN_PAUSE);
    const uint64_t world = ce_physics_hash(game.level->world);
    const int64_t time = game.level->time_ns;
    rig_step(60);
    assert_int_equal(ce_physics_hash(game.level->world), world);
    assert_int_equal(game.level->time_ns, time);
    tap(CE_PAD_START);
    while (game.level->hero.dashing) rig_step(1);
    /* As far as the pivot goes in hero.json. */
    assert_near(game.level->hero.feet.x - start, 62, 0.01);
    rig_end();
}

static void a_fall_leads_back_to_the_last_lamp(void **state) {
    player_begin((rig_desc){0}, "fall", NULL);
    start_as("Ann");
    run_past(15.5f), jump_to(19), run_past(20.5f), jump_to(24), run_past(26), jump_to(31);
    stand_at(32);
    rig_key(CE_KEY_LEFT, true);
    test_await((rig_step(1), game.level->hero.falls == 1));
    rig_key(CE_KEY_LEFT, false);
    rig_step(60);
    assert_near(game.level->hero.feet.x, 32 * 16 + 8, 0.01);
    assert_int_equal(game.level->hero.falls, 1);
    rig_end();
}

static void beetles_can_be_stomped_and_thorns_hurt(void **state) {
    player_begin((rig_desc){0}, "stomp", NULL);
    start_as("Ann");
    run_past(15.5f), jump_to(19), run_past(20.5f), jump_to(24), run_past(26), jump_to(31);
    stand_at(35);
    const struct thing *beetle = game.level->things.all.items;
    while (beetle->kind != KIND_BEETLE) beetle++;
    test_await((rig_step(1), beetle->facing < 0 && beetle->position.x < 38.5f * 16));
    /* A hop that is too low for the plank above. */
    rig_key(CE_KEY_SPACE, true);
    rig_key(CE_KEY_RIGHT, true);
    rig_step(5);
    rig_key(CE_KEY_SPACE, false);
    rig_step(14);
    rig_key(CE_KEY_RIGHT, false);
    rig_step(30);
    assert_true(beetle->used);
    assert_int_equal(game.level->hero.falls, 0);

    rig_key(CE_KEY_RIGHT, true);
    test_await((rig_step(1), game.level->hero.falls == 1));
    assert_in_range(game.level->hero.feet.y, 14 * 16, 15 * 16);
    rig_end();
}

/* The rig fails on any error, warning or leak. */
static void mashing_keys_breaks_nothing(void **state) {
    static const ce_key keys[] = {CE_KEY_RIGHT, CE_KEY_SPACE, CE_KEY_X,  CE_KEY_LEFT,
                                  CE_KEY_DOWN,  CE_KEY_ENTER, CE_KEY_UP, CE_KEY_ESCAPE};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        ce_random random = {seed};
        player_begin((rig_desc){0}, "mash", NULL);
        game.progress = (struct progress){"Ann", .best_ms = {1, 1, 1}};
        choose("Play");
        choose(level_name(&game, (int)(seed % LEVEL_COUNT)));
        assert_int_equal(game.level_number, seed % LEVEL_COUNT);
        for (int tick = 0; tick < 1500 && ce_runtime_is_running(rig.runtime); tick++) {
            const int key = ce_random_below(&random, tick < 1200 ? 5 : 8);
            if (tick % 3 == 0) rig_key(keys[key], ce_random_below(&random, key ? 2 : 9) > 0);
            rig_step(1);
        }
        assert_ok(ce_bindings_reset(rig.context));
        game.controls_unsaved = true;
        game.progress.language = LANGUAGE_ENGLISH;
        rig_end();
    }
}

static void a_save_from_a_later_game_is_left_alone(void **state) {
    const ce_saves later = {"cadence-lantern", 2};
    player_begin((rig_desc){0}, "later", NULL);
    assert_ok(ce_save_write(rig.context, &later, "progress", "new", 3));
    game.progress.read_only = true; /* So that this run does not try to write over it. */
    rig_end();

    player_begin((rig_desc){0}, "later", NULL);
    assert_true(game.trouble[0]);
    tap(CE_KEY_ENTER);
    start_as("Ann");
    ce_save save;
    assert_ok(ce_save_read(rig.context, &later, "progress", &save));
    assert_string_equal(save.bytes.data, "new");
    ce_bytes_free(&save.bytes);
    rig_end();
}

static void two_copies_keep_each_others_progress(void **state) {
    for (int copy = 0; copy < 2; copy++) {
        player_begin((rig_desc){0}, "two", NULL);
        /* Each knows only of its own play, as if both had started before either saved. */
        game.progress =
            copy ? (struct progress){.best_ms = {900, 500}, .fireflies = {7, 1}}
                 : (struct progress){"Ann", .best_ms = {700, 0, 300}, .fireflies = {2, 0, 4}};
        game.unsaved = true;
        rig_end();
    }
    player_begin((rig_desc){0}, "two", NULL);
    assert_string_equal(game.progress.name, "Ann");
    assert_memory_equal(game.progress.best_ms, ((uint32_t[]){700, 500, 300}),
                        sizeof game.progress.best_ms);
    assert_memory_equal(game.progress.fireflies, ((int[]){7, 1, 4}),
                        sizeof game.progress.fireflies);
    rig_end();
}

static void edit(const char *file, const char *expression) {
    const ce_path path = test_scratch_path(file);
    assert_quiet_success(process_run((command){WORDS("sed", "-i", expression, path.text)}));
}

static void edits_to_a_level_show_while_it_runs(void **state) {
    const char *assets = EXAMPLES "/lantern/assets";
    const ce_path copy = test_scratch_path("copy");
    assert_quiet_success(process_run((command){WORDS("cp", "-r", assets, copy.text)}));
    player_begin((rig_desc){.opengl = true}, "edits", copy.text);
    rig.expects_complaints = true;
    start_as("Ann");
    stand_at(8);
    const float x = game.level->hero.feet.x;
    assert_int_equal(game.level->firefly_count, 12);

    edit("copy/levels/wood.tmx", "s/type=\"moth\"/type=\"dragon\"/");
    test_await((rig_step(1), rig.complaints == 1));
    tap(CE_KEY_ESCAPE);
    choose("Start again");
    assert_int_equal(game.screen, SCREEN_PAUSE);
    tap(CE_KEY_ESCAPE);
    edit("copy/levels/wood.tmx", "s/type=\"dragon\"/type=\"firefly\"/");
    test_await((rig_step(1), game.level->firefly_count == 13));
    rig_step(1);
    assert_near(game.level->hero.feet.x, x, 0.01);
    rig_end();
}

static void it_plays_without_a_sound_that_is_missing(void **state) {
    const char *assets = EXAMPLES "/lantern/assets";
    const ce_path copy = test_scratch_path("mute");
    assert_quiet_success(process_run((command){WORDS("cp", "-r", assets, copy.text)}));
    assert_ok(ce_file_remove(test_scratch_path("mute/sounds/click.ogg").text));
    player_begin((rig_desc){0}, "silent", copy.text);
    rig.expects_complaints = true;
    start_as("Ann");
    assert_true(game.screen == SCREEN_PLAY && rig.complaints == 1);
    rig_end();
}

static void the_program_names_a_file_that_is_missing(void **state) {
    const char *program = PROGRAMS "/lantern";
    const ce_path nothing = test_scratch_path("nothing");
    const outcome result =
        process_run((command){WORDS(program, "--headless", "--size", "64x36", "--assets",
                                    nothing.text, "--saves", nothing.text)});
    assert_int_equal(result.exit_code, 1);
    assert_contains(result.errors, "hero.json");
}

static void progress_is_kept_if_the_save_was_unreadable_only_at_the_start(void **state) {
    const ce_saves saves = {"cadence-lantern", 1};
    player_begin((rig_desc){0}, "held", NULL);
    game.progress = (struct progress){"Ann", .best_ms = {700}};
    game.unsaved = true;
    ce_path folder, save;
    assert_ok(ce_save_get_folder(&saves, &folder));
    assert_ok(ce_path_join(folder.text, "slot-progress.save", &save));
    rig_end();

    /* A folder in its place cannot be read. */
    ce_bytes stored;
    assert_ok(ce_file_read(NULL, save.text, 1000, &stored));
    assert_ok(ce_file_remove(save.text));
    assert_ok(ce_folder_create(save.text));
    player_begin((rig_desc){0}, "held", NULL);
    assert_true(game.trouble[0]);
    assert_true(cei_native_remove_folder(save.text));
    assert_ok(ce_file_write(save.text, stored.data, stored.size));
    ce_bytes_free(&stored);
    game.progress.best_ms[1] = 500;
    game.unsaved = true;
    rig_end();

    player_begin((rig_desc){0}, "held", NULL);
    assert_memory_equal(game.progress.best_ms, ((uint32_t[]){700, 500, 0}),
                        sizeof game.progress.best_ms);
    rig_end();
}

int main(int argc, char **argv) {
    if (argc > 1) seeds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_controls_are_kept),
        cmocka_unit_test(it_opens_fullscreen_unless_the_command_line_has_a_size),
        cmocka_unit_test(a_pad_jumps_and_pauses_everything),
        cmocka_unit_test(a_finger_pauses_and_resumes_and_the_signs_name_its_buttons),
        cmocka_unit_test(a_fall_leads_back_to_the_last_lamp),
        cmocka_unit_test(beetles_can_be_stomped_and_thorns_hurt),
        cmocka_unit_test(mashing_keys_breaks_nothing),
        cmocka_unit_test(a_save_from_a_later_game_is_left_alone),
        cmocka_unit_test(two_copies_keep_each_others_progress),
        cmocka_unit_test(edits_to_a_level_show_while_it_runs),
        cmocka_unit_test(it_plays_without_a_sound_that_is_missing),
        cmocka_unit_test(the_program_names_a_file_that_is_missing),
        cmocka_unit_test(progress_is_kept_if_the_save_was_unreadable_only_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
