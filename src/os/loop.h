/* Who turns a run's loop: the program itself, or a browser, which calls it for each frame. */
#ifndef CEI_OS_LOOP_H
#define CEI_OS_LOOP_H

#include <ce/result.h>

typedef struct cei_loop {
    bool (*turn)(void *self);     /* It never sleeps. Returns whether the run goes on. */
    ce_result (*end)(void *self); /* Comes once, also when the page is closed. */
    void *self;
    bool follows_display; /* Otherwise it turns as fast as it goes. */
    int64_t step_ns;      /* After this long, a turn is sure to update the game. */
} cei_loop;

/* Where the system turns the loop, this never returns, and its callers' frames stay on the stack.
 * Elsewhere it does nothing. */
void cei_loop_hand_over(cei_loop loop);

/* As ce_time_now(), without the time for which the system has paused the loop. Any thread. */
int64_t cei_loop_now(void);

/* False where the system turns the loop, and a turn must never sleep. */
bool cei_loop_may_sleep(void);

bool cei_system_has_threads(void);

#endif
