/* Turns readings of a clock into batches of updates. Pure, and the same in both run modes. */
#ifndef CEI_RUNTIME_SCHEDULER_H
#define CEI_RUNTIME_SCHEDULER_H

#include <ce/result.h>
#include <ce/timing.h>

/* `fixed_steps` updates of one step each, then one of `variable_ns` if that is not zero. */
typedef struct cei_batch {
    int fixed_steps;
    int64_t variable_ns;
    int64_t dropped_ns;
    int64_t wall_ns;  /* Since the last batch that had updates. */
    int64_t state_ns; /* The reading of the clock that the state after it stands for. */
} cei_batch;

typedef struct cei_scheduler {
    ce_timing_desc timing;
    int64_t batch_ns;    /* When the last batch was made. */
    int64_t state_ns;    /* The clock is simulated or dropped up to here. */
    int64_t interval_ns; /* When the next interval ends. */
} cei_scheduler;

/* Fills the defaults in, and checks the rest. */
ce_result cei_timing_resolve(ce_timing_desc *timing);

cei_scheduler cei_scheduler_start(const ce_timing_desc *resolved, int64_t now);

/* The first reading at which a batch has updates. Following the display is up to the caller. */
int64_t cei_scheduler_due(const cei_scheduler *scheduler);

/* The batch for `now`, which is empty if none is due. */
cei_batch cei_scheduler_advance(cei_scheduler *scheduler, int64_t now);

static inline int cei_batch_updates(const cei_batch *batch) {
    return batch->fixed_steps + (batch->variable_ns > 0);
}

#endif
