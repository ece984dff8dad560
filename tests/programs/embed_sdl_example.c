#include "programs/desktop.h"
#include "programs/picture.h"
#include "support/test.h"

enum {
    HOST_BACKGROUND = 0xe8e4dc,
    HOST_BADGE = 0xd84a3d,
    GAME_BACKGROUND = 0x1d2440,
    GAME_SQUARE = 0xffc857
};

static bool same(ce_region a, ce_region b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* The badge is drawn after the game and across its edge, with state that the host set only once. */
static void await_layout(int width, int height) {
    for (const double deadline = deadline_start();;) {
        const ce_image *picture = desktop_look();
        if (same(picture_find(picture, HOST_BACKGROUND), (ce_region){0, 0, width, height}) &&
            same(picture_find(picture, GAME_BACKGROUND),
                 (ce_region){120, 48, width - 144, height - 72}) &&
            same(picture_find(picture, HOST_BADGE), (ce_region){width - 84, 34, 44, 28}))
            return;
        deadline_rest(deadline, "the game within the host's drawing");
    }
}

static int square_centre(void) {
    const ce_region square = picture_find(desktop_look(), GAME_SQUARE);
    return square.x + square.width / 2;
}

static void the_game_plays_within_the_hosts_drawing(void **state) {
    desktop_launch(WORDS(EMBED_SDL, "--size", "600x360", *state));
    await_layout(600, 360);
    for (const double deadline = deadline_start(); square_centre() < 250;) {
        desktop_hold_briefly("Right");
        deadline_rest(deadline, "the square to move");
    }
    desktop_resize(700, 420);
    await_layout(700, 420);
    desktop_close_window();
    assert_quiet_success(desktop_finish());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"sequential", the_game_plays_within_the_hosts_drawing, NULL, desktop_clear, NULL},
        {"concurrent", the_game_plays_within_the_hosts_drawing, NULL, desktop_clear,
         "--concurrent"},
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
