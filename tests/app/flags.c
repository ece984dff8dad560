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
        {"--screenshot", ""}, {"--stats", "--fixed"}, {"--ticks", NULL}};
    for (size_t i = 0; i < CE_COUNT_OF(bad); i++)
        assert_fails(parse(&(ce_app_desc){0}, bad[i][0], bad[i][1]), CE_ERROR_USAGE, bad[i][0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(common_flags_override_the_games_defaults),
        cmocka_unit_test(a_game_has_flags_and_arguments_of_its_own),
        cmocka_unit_test(a_bad_value_names_its_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
