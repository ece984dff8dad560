/* Plays the game with no window. cadence/docs/testing.md explains the calls. */
#include "game.h"

#include <ce/testing.h>

int main(int argc, char **argv) {
    game g = {0};
    ce_test test = {0};
    ce_test_begin(&test, argc, argv, &game_app, &game_hooks, &g);

    ce_test_press(&test, CE_KEY_RIGHT);
    ce_test_step(&test, 20);
    CE_TEST_CHECK(&test, g.score == 0);
    ce_test_step(&test, 20);
    CE_TEST_CHECK(&test, g.score == 1);

    /* GPUs smooth edges in slightly different ways. */
    const ce_tolerance tolerance = {.levels = 16, .pixels = 50};
    ce_test_check_picture(&test, "tests/golden/first_star.png", &tolerance);
    return ce_test_end(&test);
}
