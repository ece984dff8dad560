#include "modules/assets/tiled.h"

static void every_example_map_draws_as_in_tmxrasterizer(void **state) {
    for (char *const *path = tiled_examples(); *path; path++) {
        /* Qt also fills a pixel whose centre is a few thousandths outside a turned tile. */
        const int allowed = strstr(*path, "test_hexagonal_tile") ? 8 : 0;
        const int differing = tiled_compare(*path, false, 2);
        if (differing > allowed) fail_msg("%d pixels differ in %s", differing, *path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {on_shelf(every_example_map_draws_as_in_tmxrasterizer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
