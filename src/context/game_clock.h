/* Turns the real time of updates into the game's. Simulation changes it. */
#ifndef CEI_CONTEXT_GAME_CLOCK_H
#define CEI_CONTEXT_GAME_CLOCK_H

#include <ce/timing.h>

typedef struct cei_game_clock {
    double scale; /* Start it at 1. */
    bool paused, steps;
    bool stood_still; /* In the latest update. */
    struct {
        int64_t ns;
        double spare_ns; /* Less than one, left over from scaling. */
    } time;
} cei_game_clock;

/* Returns the game's delta for an update. */
int64_t cei_game_clock_advance(cei_game_clock *clock, int64_t real_ns);

#endif
