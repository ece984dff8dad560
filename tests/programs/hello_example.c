#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

static void shows_the_whole_hero_under_a_greeting(void **state) {
    (void)state;
    const ce_path shot = test_scratch_path("hello.png");
    assert_quiet_success(
        process_run((command){.arguments = WORDS(HELLO, "--headless", "--size", "320x240",
                                                 "--ticks", "2", "--screenshot", shot.text)}));
    ce_image picture = picture_load(shot.text);
    ce_image hero = picture_load(EXAMPLES "/hello/assets/hero.png");
    const ce_region in_file = picture_find(&hero, COLOR_FOX);
    const ce_region shown = picture_find(&picture, COLOR_FOX);
    assert_true(shown.width > 0);

    /* The file's clear pixels are black, as the background is. */
    const ce_region whole = {0, 0, hero.width, hero.height};
    const ce_region placed = {shown.x - in_file.x, shown.y - in_file.y, hero.width, hero.height};
    assert_true(picture_hash(&picture, placed) == picture_hash(&hero, whole));

    const ce_region above = {0, 0, picture.width, placed.y};
    assert_true(picture_count(&picture, above, 0x000000) < above.width * above.height - 300);
    ce_image_free(&hero);
    ce_image_free(&picture);
}

/* Counts every line that is not blank, so comments count against the limit too. */
static void has_at_most_35_lines_of_code(void **state) {
    (void)state;
    ce_bytes source;
    assert_ok(ce_file_read(NULL, EXAMPLES "/hello/main.c", 65536, &source));
    int lines = 0;
    for (size_t i = 1; i < source.size; i++)
        lines += source.data[i] == '\n' && source.data[i - 1] != '\n';
    ce_bytes_free(&source);
    assert_in_range(lines, 1, 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shows_the_whole_hero_under_a_greeting),
        cmocka_unit_test(has_at_most_35_lines_of_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
