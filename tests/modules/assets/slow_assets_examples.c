/* The examples that use the store, with their assets as late as a player's and no problem allowed.
 */
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

static void run_slowly(const char *const *first_words) {
    const ce_path stats = test_scratch_path("stats.json");
    static const char *const seeds[] = {"1", "2", "3"};
    for (size_t i = 0; i < CE_COUNT_OF(seeds); i++) {
        const outcome result = process_run(
            (command){WORDS(first_words[0], "--headless", "--size", "64x36", "--ticks", "45",
                            "--strict", "--slow-assets", "--seed", seeds[i], "--stats", stats.text,
                            i == 2 ? "--concurrent" : "--fixed", first_words[1], first_words[2])});
        if (result.exit_code != 0) fail_msg("with the seed %s: %s", seeds[i], result.errors);
        ce_bytes report;
        assert_ok(ce_file_read(NULL, stats.text, 1 << 20, &report));
        assert_contains((const char *)report.data, "\"updates\": 45,");
        ce_bytes_free(&report);
    }
}

static void hot_reload_runs(void **state) {
    (void)state;
    run_slowly(WORDS(HOT_RELOAD, NULL));
}

static void lantern_runs(void **state) {
    (void)state;
    const ce_path saves = test_scratch_path("saves");
    run_slowly(WORDS(LANTERN, "--saves", saves.text));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hot_reload_runs),
                                       cmocka_unit_test(lantern_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
