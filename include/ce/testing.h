/** @file
 * Testing a game: run its hooks with no window, send it input, step it, and compare the screen with
 * a golden picture. <ce/ce.h> does not include this header.
 *
 * Make all of these calls on one thread, outside the game's hooks. The game stands still between
 * them in both run modes, so the test may read its state.
 *
 * You need not check their results. Each failure is logged as an error and makes ce_test_end()
 * return a failing exit code. */
#ifndef CE_TESTING_H
#define CE_TESTING_H

#include <ce/ce.h>

CE_EXTERN_C_BEGIN

/** One run of a game under test. Start from all zero, and set any options that you need. */
typedef struct ce_test {
    /** Set it before ce_test_begin() to test a game that should survive a problem, such as a
     * missing asset. Otherwise the run is strict, and its first problem fails the test. */
    bool allow_problems;
    /** Makes ce_test_check_picture() save the screen as the golden picture when that is missing or
     * differs. The flag --accept sets it. */
    bool accept;
    /** The gamepad that the input calls operate, from 0 to CE_PLAYER_LIMIT - 1. A pad is plugged in
     * when it is first used, and takes the first free player slot. */
    uint32_t pad;

    /** Set by ce_test_begin(). A program that begins and ends its own run, on a manual clock, may
     * set it instead and use every call but ce_test_begin() and ce_test_end(). */
    ce_context *context;
    /** The first failure after which the game cannot go on. Later calls only return it. */
    ce_result result;
    int failures; /**< How many failures there have been, of any kind. */

    uint8_t stick_directions[CE_PLAYER_LIMIT]; /**< For the library's own use. */
} ce_test;

/** Starts the game as ce_main() does, but with no window and on the manual clock, and returns once
 * its init hooks have run. It draws with OpenGL unless the backend is CE_BACKEND_NULL. Saves go to
 * a scratch folder that lasts until the process ends.
 *
 * The command line may have --accept, the common flags, such as --concurrent, and the game's own.
 * Pass 0 and NULL for none. `app` may be NULL. Call ce_test_end() even if this fails. */
ce_result ce_test_begin(ce_test *test, int argc, char **argv, const ce_app_desc *app,
                        const ce_game_vtable *hooks, void *game);

/** Runs the cleanup hooks, frees everything, and returns an exit code for main(). The code is 0 if
 * nothing failed, 2 for a wrong command line, and otherwise 1. */
int ce_test_end(ce_test *test);

/** Runs exactly `updates` updates, each one step long, and draws a frame after each. It fails if
 * the game quits before the last of them. */
ce_result ce_test_step(ce_test *test, int updates);

/* Input. These calls run no update: the next update sees all that was sent, in order. Positions are
 * in the game's logical pixels, as ce_pointer_position() gives them. */

/** Holds down a key, a mouse button or a gamepad control until ce_test_release() lets it go. A
 * trigger or a stick's direction is pushed all the way. A direction of the wheel turns it by one
 * notch. */
ce_result ce_test_press(ce_test *test, ce_control control);
ce_result ce_test_release(ce_test *test, ce_control control);

/** Presses and releases a control, so that one update sees both. */
ce_result ce_test_tap(ce_test *test, ce_control control);

/** Moves a gamepad's stick or trigger, which stays there. A trigger uses only x. */
ce_result ce_test_move_axis(ce_test *test, ce_pad_axis axis, ce_vec2 value);

/** Moves the mouse pointer. */
ce_result ce_test_move_pointer(ce_test *test, ce_vec2 position);

/** Types UTF-8 text, as if on a keyboard. "\n", "\t" and "\b" tap Enter, Tab and Backspace. Other
 * characters arrive only as text, and press no key. */
ce_result ce_test_type(ce_test *test, const char *text);

/** Puts a finger on the screen, or moves it if it is down already. `finger` is any number that you
 * choose to tell the fingers apart. */
ce_result ce_test_touch(ce_test *test, uint32_t finger, ce_vec2 position);

/** Lifts a finger off the screen, at its current position. */
ce_result ce_test_lift(ce_test *test, uint32_t finger);

/** Sends any other event, as ce_input_inject() does. */
ce_result ce_test_send(ce_test *test, const ce_event *event);

/* Checks. The test goes on after one has failed, so that one run shows all that is wrong. */

/** Fails the test, with the file, the line and the text of `condition`, unless that is true. Once
 * the game has failed, `condition` is not evaluated, since the game's state may not exist. */
#define CE_TEST_CHECK(test, condition)                                                          \
    ce_test_check(test, (test)->result != CE_OK || (condition), "%s:%d: %s is false", __FILE__, \
                  __LINE__, #condition)

/** Fails the test with a message of your own, unless `passed` is true. */
ce_result ce_test_check(ce_test *test, bool passed, const char *format, ...) CE_PRINTF(3, 4);

/** How far two pictures may differ and still match. With all zero, they must be identical. */
typedef struct ce_tolerance {
    int levels; /**< A pixel differs if a channel is off by more than this, out of 255. */
    int pixels; /**< This many pixels may differ. */
} ce_tolerance;

/** Compares the screen with the golden picture in the PNG file at `path`. It uses the screen after
 * the latest update, without interpolation. A relative path starts at the working directory. A NULL
 * `tolerance` allows 2 levels and no pixels.
 *
 * For "walk.png", a failure leaves the screen in "walk.actual.png", and a mismatch also marks the
 * pixels that differ in "walk.diff.png". A match removes both files. A concurrent run uses other
 * names, such as "walk.concurrent.actual.png". The golden picture is written only if `accept` is
 * set and the test has had no failure. */
ce_result ce_test_check_picture(ce_test *test, const char *path, const ce_tolerance *tolerance);

/** Copies the screen after the latest update, for checks of your own. Free the picture with
 * ce_image_free(). */
ce_result ce_test_get_picture(ce_test *test, ce_image *picture);

typedef struct ce_image_difference {
    int pixels;       /**< How many pixels differ. */
    int levels;       /**< The largest difference in any channel of those pixels. */
    ce_region bounds; /**< The smallest region that holds them all. */
} ce_image_difference;

/** Compares two images, and finds the pixels in which a channel is off by more than `levels`.
 * Returns CE_ERROR_ARGUMENT if their sizes differ. It needs no test, and any thread may call it. */
ce_result ce_image_compare(const ce_image *image, const ce_image *other, int levels,
                           ce_image_difference *difference);

CE_EXTERN_C_END

#endif
