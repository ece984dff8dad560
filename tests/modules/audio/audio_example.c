/* Runs examples/sound as a user would. */
#include "encoders.h"

#include "programs/process.h"
#include "support/scratch.h"

static outcome run(const char *const *arguments) {
    return process_run((command){.arguments = arguments});
}

static void it_runs_headless_and_names_a_damaged_file(void **state) {
    assert_quiet_success(run(WORDS(SOUND, "--headless", "--size", "64x64", "--ticks", "3")));

    const ce_path path = test_scratch_path("theme.ogg");
    ce_bytes file = encode((tone){440, .frames = RATE}, VORBIS);
    assert_ok(ce_file_write(path.text, file.data, 100));
    ce_bytes_free(&file);
    const outcome result =
        run(WORDS(SOUND, path.text, "--headless", "--concurrent", "--ticks", "3"));
    assert_int_equal(result.exit_code, 1);
    assert_contains(result.errors, "theme.ogg: the Ogg file has a damaged header");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_runs_headless_and_names_a_damaged_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
