/* The examples take turns with the formats and encodings. With the argument "all", each has every
 * one of them. */
#include "modules/assets/tiled.h"

static int variants = 1;

static void every_example_map_is_the_same_when_tiled_exports_it(void **state) {
    int turn = 0;
    for (char *const *path = tiled_examples(); *path; path++)
        tiled_assert_exports(*path, turn++, variants);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "all") == 0) variants = TILED_VARIANTS;
    const struct CMUnitTest tests[] = {
        on_shelf(every_example_map_is_the_same_when_tiled_exports_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
