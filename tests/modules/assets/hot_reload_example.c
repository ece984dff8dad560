#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

static int count_magenta(const char *files, outcome *result) {
    const ce_path shot = test_scratch_path("shot.png");
    *result = process_run(
        (command){WORDS(PROGRAM, "--headless", "--ticks", "3", "--slow-ms", "0", "--size",
                        "320x180", "--files", files, "--screenshot", shot.text)});
    assert_int_equal(result->exit_code, 0);
    ce_image picture = picture_load(shot.text);
    const int count =
        picture_count(&picture, (ce_region){0, 0, picture.width, picture.height}, 0xff00ff);
    ce_image_free(&picture);
    return count;
}

static void it_shows_its_files_or_says_what_is_wrong_with_them(void **state) {
    outcome result;
    assert_int_equal(count_magenta(FILES, &result), 0);
    assert_quiet_success(result);
    assert_true(count_magenta(test_scratch_path("nothing").text, &result) > 1000);
    assert_contains(result.errors, "fox.png' failed to load");
    assert_contains(result.errors, "waves.frag' failed to load");
    assert_contains(result.errors, "blocks.ttf' failed to load");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_its_files_or_says_what_is_wrong_with_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
