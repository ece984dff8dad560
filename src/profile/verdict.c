#include "profile/verdict.h"

enum {
    FEWEST_FRAMES = 4
};

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The usual frame fits in a refresh, and some are missed all the same. */
static ce_bottleneck explain_misses(const ce_spread *recent, int64_t refresh_ns, bool redrew) {
    if (recent[CE_MEASURE_UPDATE].longest_ns + recent[CE_MEASURE_PREPARE].longest_ns > refresh_ns)
        return CE_BOUND_SIMULATION;
    if (recent[CE_MEASURE_PLATFORM].longest_ns > refresh_ns) return CE_BOUND_PLATFORM;
    if (recent[CE_MEASURE_SUBMIT].longest_ns > refresh_ns) return CE_BOUND_SUBMISSION;
    /* Then it was not vsync that presenting waited for. */
    const int64_t drawing = recent[CE_MEASURE_SUBMIT].mean_ns +
                            recent[CE_MEASURE_FENCE_WAIT].mean_ns +
                            recent[CE_MEASURE_PRESENT].mean_ns;
    return !redrew && 100 * drawing >= 70 * recent[CE_MEASURE_FRAME].mean_ns ? CE_BOUND_GPU
                                                                             : CE_BOUND_PACING;
}

/* It goes by means, because under vsync a game that misses every third refresh has a perfect
 * median. */
ce_bottleneck cei_verdict(const ce_spread recent[CE_MEASURE_COUNT], bool concurrent,
                          int64_t refresh_ns, bool redrew) {
    if (recent[CE_MEASURE_FRAME].count < FEWEST_FRAMES) return CE_BOUND_UNKNOWN;
    const int64_t frame = recent[CE_MEASURE_FRAME].mean_ns;
    if (frame <= refresh_ns + refresh_ns / 10) return CE_BOUND_VSYNC;

    const int64_t simulation =
        recent[CE_MEASURE_UPDATE].mean_ns + recent[CE_MEASURE_PREPARE].mean_ns;
    const int64_t chores = recent[CE_MEASURE_PLATFORM].mean_ns;
    const int64_t submission = recent[CE_MEASURE_SUBMIT].mean_ns;
    /* Drivers wait for the GPU as they present, and up to one refresh of that may be only vsync. */
    const int64_t waiting = recent[CE_MEASURE_FENCE_WAIT].mean_ns +
                            larger(recent[CE_MEASURE_PRESENT].mean_ns - refresh_ns, 0);
    /* A GPU that is fed slowly idles within its own time, which then says nothing. */
    const int64_t timed = recent[CE_MEASURE_GPU].mean_ns;
    const int64_t gpu = larger(waiting, timed > submission + submission / 4 ? timed : 0);
    const int64_t platform = chores + submission + waiting;
    const int64_t busy =
        larger(concurrent ? larger(simulation, platform) : simulation + platform, gpu);
    if (10 * busy < 9 * refresh_ns) return explain_misses(recent, refresh_ns, redrew);
    /* Work that just misses a refresh fills half of the frame. */
    if (100 * busy < (refresh_ns ? 45 : 70) * frame) return CE_BOUND_PACING;
    if (simulation >= larger(concurrent ? platform : larger(chores, submission), gpu))
        return CE_BOUND_SIMULATION;
    if (chores > larger(submission, gpu)) return CE_BOUND_PLATFORM;
    return submission > gpu ? CE_BOUND_SUBMISSION : CE_BOUND_GPU;
}
