/* Plays First Game with real key events, and judges it by its window alone. The camera follows the
 * fox, so the fox's place in the world is measured from the signpost near its start. */
#include "programs/desktop.h"
#include "programs/picture.h"
#include "support/test.h"

#include <math.h>
#include <signal.h>

/* In pixels of the art. Animating and turning shift the fox's forehead by less than `sway`. */
static const float sway = 4;
static const float walk = 12;

/* Where the score's digits are, at a scale of 1. */
static const ce_region score_text = {24, 7, 37, 14};

typedef struct sighting {
    bool complete; /* Both the fox and the sign show. */
    int scale;
    ce_vec2 fox;        /* From the sign, in pixels of the art. */
    ce_vec2 off_centre; /* The fox from the middle of the window, in pixels of the art. */
} sighting;

static ce_vec2 centre_of(ce_region region) {
    return (ce_vec2){(float)region.x + (float)region.width / 2,
                     (float)region.y + (float)region.height / 2};
}

static sighting sight(void) {
    const ce_image *picture = desktop_look();
    const ce_region fox = picture_find(picture, COLOR_FOX);
    const ce_region sign = picture_find(picture, COLOR_SIGN);
    const int scale = sign.width / SIGN_WIDTH;
    if (fox.width == 0 || scale == 0 || sign.width != scale * SIGN_WIDTH ||
        sign.height != scale * SIGN_HEIGHT)
        return (sighting){0};
    const ce_vec2 middle = centre_of((ce_region){0, 0, picture->width, picture->height});
    const float unit = 1 / (float)scale;
    return (sighting){true, scale,
                      ce_vec2_scale(ce_vec2_subtract(centre_of(fox), centre_of(sign)), unit),
                      ce_vec2_scale(ce_vec2_subtract(centre_of(fox), middle), unit)};
}

static void await_centred_fox(int scale) {
    for (const double deadline = deadline_start();;) {
        const sighting seen = sight();
        if (seen.scale == scale && ce_vec2_length(seen.off_centre) < 3 * sway) return;
        deadline_rest(deadline, "the fox, in the middle and at the right scale");
    }
}

static ce_vec2 locate_fox(void) {
    for (const double deadline = deadline_start();;) {
        const sighting seen = sight();
        if (seen.complete) return seen.fox;
        deadline_rest(deadline, "the fox and the sign");
    }
}

/* The test's state is its flags, of which it has up to two. */
static void launch(void **state) {
    const char *const *flags = *state;
    desktop_launch(WORDS(FIRST_GAME, "--size", "400x300", flags[0], flags[1]));
    await_centred_fox(1);
}

/* Gives a press time to show before the next is sent. Otherwise presses would pile up while the
 * game is short of processor time, and carry the fox off. */
static ce_vec2 await_motion(ce_vec2 from) {
    ce_vec2 fox = from;
    const double deadline = deadline_start();
    for (int i = 0; i < 50 && ce_vec2_length(ce_vec2_subtract(fox, from)) < 0.5f; i++) {
        deadline_rest(deadline, "the fox to move");
        fox = locate_fox();
    }
    return fox;
}

/* Presses until the fox is a walk beyond `from`. `heading` lies along an axis. */
static void assert_walks(void (*press)(const char *), const char *key, ce_vec2 heading) {
    const ce_vec2 from = locate_fox();
    ce_vec2 fox = from;
    for (const double deadline = deadline_start();;) {
        press(key);
        fox = await_motion(fox);
        const ce_vec2 moved = ce_vec2_subtract(fox, from);
        const float ahead = moved.x * heading.x + moved.y * heading.y;
        if (ahead >= walk) return;
        if (ahead < -walk) fail_msg("%s moved the fox the wrong way", key);
        deadline_rest(deadline, key);
    }
}

static uint64_t read_score(void) {
    const ce_image *picture = desktop_look();
    const int area = score_text.width * score_text.height;
    assert_in_range(picture_count(picture, score_text, COLOR_PANEL), area / 2, area - 20);
    return picture_hash(picture, score_text);
}

/* The hint shows until the first star is collected, at the middle of the lower edge. */
static bool shows_hint(int scale) {
    const ce_image *picture = desktop_look();
    const ce_region panels = picture_find(picture, COLOR_PANEL);
    return panels.x + panels.width == picture->width / 2 + 72 * scale &&
           panels.y + panels.height == picture->height - 5 * scale;
}

static void assert_follows_resize(int width, int height, int scale) {
    desktop_resize(width, height);
    for (const double deadline = deadline_start(); !shows_hint(scale);)
        deadline_rest(deadline, "the hint to follow the window's edge");
    await_centred_fox(scale);
    const ce_image *picture = desktop_look();
    assert_int_equal(picture_count(picture, (ce_region){0, 0, width, height}, 0x000000), 0);
}

static void plays_from_start_to_escape(void **state) {
    launch(state);
    const uint64_t no_stars = read_score();
    assert_follows_resize(500, 700, 2);
    assert_follows_resize(400, 300, 1);

    assert_walks(desktop_hold_briefly, "Down", (ce_vec2){0, 1});
    assert_walks(desktop_hold_briefly, "Left", (ce_vec2){-1, 0});
    assert_walks(desktop_hold_briefly, "s", (ce_vec2){0, 1});
    assert_walks(desktop_hold_briefly, "a", (ce_vec2){-1, 0});
    assert_walks(desktop_hold_briefly, "Right", (ce_vec2){1, 0});
    assert_walks(desktop_hold_briefly, "Up", (ce_vec2){0, -1});
    assert_walks(desktop_hold_briefly, "d", (ce_vec2){1, 0});
    assert_walks(desktop_hold_briefly, "w", (ce_vec2){0, -1});
    await_centred_fox(1);
    assert_true(read_score() == no_stars);

    desktop_tap("Escape");
    assert_quiet_success(desktop_finish());
}

/* The first star lies straight to the right of the start. */
static void scores_and_closes_with_its_window(void **state) {
    launch(state);
    const uint64_t no_stars = read_score();
    const ce_vec2 start = locate_fox();
    assert_true(shows_hint(1));
    assert_walks(desktop_tap, "Right", (ce_vec2){1, 0});
    for (const double deadline = deadline_start(); read_score() == no_stars;) {
        const ce_vec2 fox = locate_fox();
        desktop_hold_briefly("Right");
        await_motion(fox);
        deadline_rest(deadline, "the score to change");
    }
    const ce_vec2 moved = ce_vec2_subtract(locate_fox(), start);
    assert_true(moved.x > 2 * walk);
    assert_true(fabsf(moved.y) < sway);
    assert_false(shows_hint(1));

    desktop_close_window();
    assert_quiet_success(desktop_finish());
}

static void interrupt_exits_with_zero(void **state) {
    if (test_on_windows) skip();
    launch(state);
    desktop_signal(SIGINT);
    assert_quiet_success(desktop_finish());
}

static void terminate_exits_with_zero(void **state) {
    if (test_on_windows) skip();
    launch(state);
    desktop_signal(SIGTERM);
    assert_quiet_success(desktop_finish());
}

#define IN_MODE(test, mode) \
    { #test ", " #mode, test, NULL, desktop_clear, mode }

int main(void) {
    const char *sequential[2] = {NULL};
    const char *concurrent[2] = {"--concurrent"};
    const char *fixed[2] = {"--fixed"};
    const char *concurrent_fixed[2] = {"--concurrent", "--fixed"};
    const struct CMUnitTest tests[] = {
        IN_MODE(plays_from_start_to_escape, sequential),
        IN_MODE(plays_from_start_to_escape, concurrent),
        IN_MODE(plays_from_start_to_escape, fixed),
        IN_MODE(plays_from_start_to_escape, concurrent_fixed),
        IN_MODE(scores_and_closes_with_its_window, sequential),
        IN_MODE(scores_and_closes_with_its_window, concurrent),
        IN_MODE(scores_and_closes_with_its_window, fixed),
        IN_MODE(scores_and_closes_with_its_window, concurrent_fixed),
        IN_MODE(interrupt_exits_with_zero, sequential),
        IN_MODE(interrupt_exits_with_zero, concurrent),
        IN_MODE(terminate_exits_with_zero, sequential),
        IN_MODE(terminate_exits_with_zero, concurrent),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
