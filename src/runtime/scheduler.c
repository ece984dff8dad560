#include "runtime/scheduler.h"

#include <ce/clock.h>

#include <inttypes.h>

#define SHORTEST_STEP_NS 1000
#define LONGEST_STEP_NS (3600 * CE_SECOND)
#define MOST_STEPS 1000000

static ce_result check_range(const char *name, int64_t value, int64_t low, int64_t high) {
    if (value >= low && value <= high) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "timing.%s is %" PRId64 ", and must be from %" PRId64 " to %" PRId64, name,
                   value, low, high);
}

ce_result cei_timing_resolve(ce_timing_desc *timing) {
    CE_TRY(check_range("mode", timing->mode, 0, CE_TIMING_FIXED));
    CE_TRY(check_range("pacing", timing->pacing, 0, CE_PACING_NONE));
    CE_TRY(check_range("recovery", timing->recovery, 0, CE_RECOVERY_CATCH_UP));

    if (timing->step_ns == 0) timing->step_ns = (CE_SECOND + 30) / 60;
    CE_TRY(check_range("step_ns", timing->step_ns, SHORTEST_STEP_NS, LONGEST_STEP_NS));
    if (timing->max_delta_ns == 0) {
        const int64_t usual = 100 * CE_MILLISECOND;
        timing->max_delta_ns = 2 * timing->step_ns > usual ? 2 * timing->step_ns : usual;
    }
    CE_TRY(check_range("max_delta_ns", timing->max_delta_ns, SHORTEST_STEP_NS, INT64_MAX));
    if (timing->max_steps == 0) timing->max_steps = 5;
    CE_TRY(check_range("max_steps", timing->max_steps, 1, MOST_STEPS));
    return check_range("catch_up_steps", timing->catch_up_steps, 0, timing->max_steps);
}

cei_scheduler cei_scheduler_start(const ce_timing_desc *resolved, int64_t now) {
    return (cei_scheduler){*resolved, now, now, now + resolved->step_ns};
}

int64_t cei_scheduler_due(const cei_scheduler *scheduler) {
    const ce_timing_desc *timing = &scheduler->timing;
    if (timing->mode == CE_TIMING_FIXED) return scheduler->state_ns + timing->step_ns;
    if (timing->pacing == CE_PACING_INTERVAL) return scheduler->interval_ns;
    return scheduler->state_ns + 1;
}

static cei_batch variable_batch(const ce_timing_desc *timing, int fixed_steps, int64_t owed_ns) {
    const int64_t rest = owed_ns - fixed_steps * timing->step_ns;
    const int64_t delta = rest < timing->max_delta_ns ? rest : timing->max_delta_ns;
    return (cei_batch){
        .fixed_steps = fixed_steps, .variable_ns = delta, .dropped_ns = rest - delta};
}

static cei_batch fixed_batch(const ce_timing_desc *timing, int64_t owed_ns) {
    const int64_t steps = owed_ns / timing->step_ns;
    if (steps <= timing->max_steps) return (cei_batch){.fixed_steps = (int)steps};
    if (timing->recovery == CE_RECOVERY_CATCH_UP)
        return variable_batch(timing, timing->catch_up_steps, owed_ns);
    return (cei_batch){.fixed_steps = timing->max_steps,
                       .dropped_ns = (steps - timing->max_steps) * timing->step_ns};
}

cei_batch cei_scheduler_advance(cei_scheduler *scheduler, int64_t now) {
    if (now < cei_scheduler_due(scheduler)) return (cei_batch){.state_ns = scheduler->state_ns};
    const ce_timing_desc *timing = &scheduler->timing;
    const int64_t step = timing->step_ns;
    const int64_t owed = now - scheduler->state_ns;
    cei_batch batch = timing->mode == CE_TIMING_FIXED ? fixed_batch(timing, owed)
                                                      : variable_batch(timing, 0, owed);

    scheduler->state_ns += batch.fixed_steps * step + batch.variable_ns + batch.dropped_ns;
    batch.state_ns = scheduler->state_ns;
    batch.wall_ns = now - scheduler->batch_ns;
    scheduler->batch_ns = now;
    /* Intervals keep their phase, so a late wake-up does not lower the rate. */
    if (now >= scheduler->interval_ns)
        scheduler->interval_ns += ((now - scheduler->interval_ns) / step + 1) * step;
    return batch;
}
