#include "support/scratch.h"
#include "support/test.h"

static ce_result parse_words(ce_app_desc *app, char **words) {
    int count = 0;
    while (words[count]) count++;
    return ce_app_parse(count, words, app);
}

#define parse(app, ...) parse_words(app, (char *[]){"game", __VA_ARGS__, NULL})

static void common_flags_override_the_games_defaults(void **state) {
    (void)state;
    ce_app_desc app = {.context = {.width = 10, .height = 10, .title = "kept"}};
    assert_ok(parse(&app, "--concurrent", "--fixed", "--step-ms=2.5", "--size", "320x200",
                    "--no-vsync", "--frames-in-flight", "3", "--headless", "--ticks", "7",
                    "--screenshot", "a b.png", "--stats=s.json"));
    assert_true(app.runtime.mode == CE_RUN_CONCURRENT &&
                app.runtime.timing.mode == CE_TIMING_FIXED);
    assert_true(app.runtime.timing.step_ns == 2500000 && app.runtime.tick_limit == 7);
    assert_true(app.context.width == 320 && app.context.height == 200 && app.context.no_vsync);
    assert_true(app.context.frames_in_flight == 3 && app.context.backend == CE_BACKEND_HEADLESS);
    assert_string_equal(app.runtime.screenshot_path, "a b.png");
    assert_string_equal(app.runtime.stats_path, "s.json");
    assert_string_equal(app.context.title, "kept");
}

static void a_game_has_flags_and_arguments_of_its_own(void **state) {
    (void)state;
    int64_t size = 0;
    double speed = 1;
    ce_path map = {0};
    const ce_flag flags[] = {{"MAP", .path = &map, .required = true},
                             {"--size", .integer = &size},
                             {"--speed", .number = &speed}};
    ce_app_desc app = {.flags = flags, .flag_count = CE_COUNT_OF(flags)};
    test_enter_folder("/");
    assert_ok(parse(&app, "--size", "-4", "--", "--odd.map"));
    assert_true(size == -4 && speed == 1);
    assert_string_equal(map.text, test_on_windows ? "Z:/--odd.map" : "/--odd.map");
    assert_fails(parse(&app, "--speed", "2"), CE_ERROR_USAGE, "MAP is missing");
    assert_fails(parse(&app, "a", "b"), CE_ERROR_USAGE, "'b' was not expected");
    app.no_common_flags = true;
    assert_fails(parse(&app, "a", "--fixed"), CE_ERROR_USAGE, "no flag --fixed");
}

static void a_bad_value_names_its_flag(void **state) {
    (void)state;
    static char *const bad[][2] = {
        {"--ticks", "0"},     {"--ticks", "1.5"},     {"--ticks", "99999999999999999999"},
        {"--step-ms", "nan"}, {"--step-ms", "1,5"},   {"--size", "640"},
        {"--size", "0x10"},   {"--size", "1x99999"},  {"--frames-in-flight", "4"},
        {"--screenshot", ""}, {"--stats", "--fixed"}, {"--ticks", NULL},
        {"--assets", ""},     {"--saves", ""}};
    for (size_t i = 0; i < CE_COUNT_OF(bad); i++)
        assert_fails(parse(&(ce_app_desc){0}, bad[i][0], bad[i][1]), CE_ERROR_USAGE, bad[i][0]);
}

static void assets_and_no_draw_choose_the_folder_and_the_renderer(void **state) {
    (void)state;
    ce_app_desc app = {.context.asset_subfolder = "art"};
    ce_path beside, expected;
    assert_ok(ce_path_executable_folder(&beside));
    assert_ok(ce_path_join(beside.text, "art", &expected));
    assert_ok(parse(&app, "--headless", "--no-draw"));
    ce_context *context;
    assert_ok(ce_context_create(&app.context, &context));
    assert_true(ce_context_get_backend(context) == CE_BACKEND_NULL &&
                ce_context_has_manual_clock(context));
    assert_string_equal(ce_context_get_asset_folder(context), expected.text);
    assert_false(ce_context_has_hot_reload(context));
    assert_ok(ce_context_destroy(context));

    expected = test_scratch_path("sources");
    assert_ok(parse(&app, "--assets", expected.text));
    assert_ok(ce_context_create(&app.context, &context));
    assert_string_equal(ce_context_get_asset_folder(context), expected.text);
    assert_true(ce_context_has_hot_reload(context));
    assert_ok(ce_context_destroy(context));
    assert_fails(parse(&app, "--no-draw", "--screenshot", "a.png"), CE_ERROR_USAGE, "together");
}

typedef struct choices {
    const char *map, *name, *size;
    int64_t level;
    double speed;
    bool hard;
    ce_path output;
    int warnings;
} choices;

static void count_warning(void *self, ce_log_level level, const char *message) {
    (void)message;
    ((choices *)self)->warnings += level == CE_LOG_WARNING;
}

/* A game that has the first `flag_count` flags. */
static int play(choices *chosen, size_t flag_count, char **words) {
    *chosen = (choices){0};
    const ce_flag flags[] = {{"MAP", .text = &chosen->map, .required = true},
                             {"--level", .integer = &chosen->level},
                             {"--speed", .number = &chosen->speed},
                             {"--hard", .toggle = &chosen->hard},
                             {"--output", .path = &chosen->output},
                             {"--size", .text = &chosen->size},
                             {"--name", .text = &chosen->name}};
    const ce_app_desc app = {
        .context.logger = {count_warning, chosen}, .flags = flags, .flag_count = flag_count};
    int count = 0;
    while (words[count]) count++;
    return ce_main(count, words, &app, &(ce_game_vtable){0}, NULL);
}

#define PLAY(chosen, flag_count, ...) \
    play(chosen, flag_count, (char *[]){"game", "--no-draw", __VA_ARGS__, NULL})

static void a_replay_has_the_games_own_flags_but_for_paths(void **state) {
    (void)state;
    ce_path file = test_scratch_path("flags.replay");
    choices chosen;
    assert_int_equal(PLAY(&chosen, 7, "--record", file.text, "--ticks", "2", "cave", "--level=3",
                          "--speed", "0.5", "--hard", "--output", "out", "--size", "big", "--name",
                          "a=é b"),
                     0);
    assert_int_equal(PLAY(&chosen, 7, "--replay", file.text), 0);
    assert_string_equal(chosen.map, "cave");
    assert_string_equal(chosen.name, "a=é b");
    assert_true(chosen.level == 3 && chosen.speed == 0.5 && chosen.hard);
    assert_true(!chosen.output.text[0] && !chosen.size && chosen.warnings == 0);

    /* The command line wins, and a flag that the game has dropped is passed over. */
    assert_int_equal(PLAY(&chosen, 6, "--replay", file.text, "--level", "4"), 0);
    assert_true(chosen.level == 4 && chosen.hard && chosen.warnings == 1);

    const ce_flag narrower = {"--level", .integer = &chosen.level, .min = 1, .max = 2};
    ce_app_desc app = {
        .context.logger = {count_warning, &chosen}, .flags = &narrower, .flag_count = 1};
    assert_fails(parse(&app, "--replay", file.text), CE_ERROR_USAGE, "in the recording, --level");
}

static void flags_that_are_too_long_stop_only_a_recording(void **state) {
    (void)state;
    static char text[1 << 16];
    memset(text, 'a', sizeof text - 1);
    const char *name = NULL;
    const ce_flag flag = {"--name", .text = &name};
    ce_app_desc app = {.flags = &flag, .flag_count = 1};
    assert_ok(parse(&app, "--name", text));
    assert_fails(parse(&app, "--name", text, "--record", "a"), CE_ERROR_USAGE, "too long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(common_flags_override_the_games_defaults),
        cmocka_unit_test(a_game_has_flags_and_arguments_of_its_own),
        cmocka_unit_test(a_bad_value_names_its_flag),
        cmocka_unit_test(assets_and_no_draw_choose_the_folder_and_the_renderer),
        cmocka_unit_test(a_replay_has_the_games_own_flags_but_for_paths),
        cmocka_unit_test(flags_that_are_too_long_stop_only_a_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
