/* A program that is no page turns its own loop. */
#include "os/loop.h"

#include <ce/clock.h>

void cei_loop_hand_over(cei_loop loop) {
    (void)loop;
}

int64_t cei_loop_now(void) {
    return ce_time_now();
}

bool cei_loop_may_sleep(void) {
    return true;
}

bool cei_system_has_threads(void) {
    return true;
}
