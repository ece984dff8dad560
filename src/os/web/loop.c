#include "os/loop.h"

#include "base/log.h"
#include "os/web/page.h"

#include <ce/clock.h>

#include <emscripten/emscripten.h>
#include <emscripten/threading.h>
#include <stdatomic.h>

/* A page has one loop. Zero is not paused. */
static cei_loop running;
static _Atomic int64_t paused_at_ns, skipped_ns, hurried_to_ns;

int64_t cei_loop_now(void) {
    const int64_t paused_at = paused_at_ns, least = hurried_to_ns;
    const int64_t now = paused_at ? paused_at : ce_time_now() - skipped_ns;
    return now > least ? now : least;
}

static bool turn(void) {
    return running.turn(running.self);
}

/* The clock then stands until real time has caught up, so the game gains none. */
static void hurry(void) {
    if (!paused_at_ns) hurried_to_ns = ce_time_now() - skipped_ns + running.step_ns;
    turn();
}

static int end(void) {
    if (running.end(running.self) == CE_OK) return 0;
    cei_print_error("%s\n", ce_error_message());
    return 1;
}

/* A phone may end a hidden page without a word. So the game gets one more update, in which it sees
 * that it has lost the focus and can save. */
static void set_paused(bool paused) {
    if (paused) {
        paused_at_ns = cei_loop_now() + running.step_ns;
        turn();
    } else if (paused_at_ns) {
        skipped_ns = ce_time_now() - paused_at_ns;
        paused_at_ns = 0;
    }
}

/* Leaving by an exception of JavaScript does not wind the C stack back. */
void cei_loop_hand_over(cei_loop loop) {
    running = loop;
    cei_page_run(turn, hurry, end, set_paused, loop.follows_display);
    emscripten_exit_with_live_runtime();
}

bool cei_loop_may_sleep(void) {
    return false;
}

bool cei_system_has_threads(void) {
    return emscripten_has_threading_support();
}
