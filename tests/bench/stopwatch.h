/* Runs a game with vsync off and no rate cap, and times its frames. */
#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include <ce/ce.h>

/* Runs until `frames` new frames have been presented after five of warm-up, and prints
 * "ms_per_frame=X". A frame that is shown again does not count, and the GPU is drained at both ends
 * of the span. `app` is already parsed.
 *
 * If the variable DETAIL is set, a second line has the profile's medians, and the bytes that the
 * context held on the heap and in lent blocks. */
ce_result stopwatch_run(ce_app_desc *app, const ce_game_vtable *hooks, void *game, int64_t frames);

/* The figure of the last run. */
double stopwatch_get_ms_per_frame(void);

typedef struct stopwatch_counts {
    int passes, draw_calls;
} stopwatch_counts;

/* Of the last frame of the last run. */
stopwatch_counts stopwatch_get_counts(void);

#endif
