/* When platform draws, and at which fraction of a step. Pure. */
#ifndef CEI_RUNTIME_PACER_H
#define CEI_RUNTIME_PACER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cei_pacer {
    bool capped; /* To the refresh rate, because vsync does not block everywhere. */
    int64_t allowed_ns;
    int64_t presented_ns;
    bool lag_known;
    int64_t lag_ns;
} cei_pacer;

cei_pacer cei_pacer_start(bool capped, int64_t now);

/* When to draw next. A picture that has not `changed` is only redrawn now and then, so that it
 * does not hold up the next one. */
int64_t cei_pacer_due(const cei_pacer *pacer, bool changed);

/* Records a draw that began at `began_ns` and was presented by `presented_ns`. */
void cei_pacer_drew(cei_pacer *pacer, int64_t began_ns, int64_t presented_ns, int64_t period_ns);

/* Records how long after its step a frame was published. Playback lags by the usual delay: with
 * less it would halt at the end of every step, and with more at the start. */
void cei_pacer_measure_delay(cei_pacer *pacer, int64_t delay_ns, int64_t step_ns);

/* From 0 to 1: how far `now` is through the step that ended at `state_ns`. */
float cei_pacer_fraction(const cei_pacer *pacer, int64_t now, int64_t state_ns, int64_t step_ns);

#endif
