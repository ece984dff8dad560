#include "runtime/pacer.h"

#include <ce/clock.h>

#define IDLE_REDRAW_NS (50 * CE_MILLISECOND)

static int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value > high ? high : later(value, low);
}

cei_pacer cei_pacer_start(bool capped, int64_t now) {
    return (cei_pacer){.capped = capped, .allowed_ns = now, .presented_ns = now};
}

int64_t cei_pacer_due(const cei_pacer *pacer, bool changed) {
    return changed ? pacer->allowed_ns
                   : later(pacer->allowed_ns, pacer->presented_ns + IDLE_REDRAW_NS);
}

void cei_pacer_drew(cei_pacer *pacer, int64_t began_ns, int64_t presented_ns, int64_t period_ns) {
    pacer->presented_ns = presented_ns;
    if (!pacer->capped) return;
    /* The cap is 2% above the refresh rate, which displays report rounded, and has half a period of
     * slack. Where vsync works, it is therefore never what holds a frame back. */
    pacer->allowed_ns =
        later(pacer->allowed_ns, began_ns - period_ns / 2) + period_ns - period_ns / 50;
}

void cei_pacer_measure_delay(cei_pacer *pacer, int64_t delay_ns, int64_t step_ns) {
    /* One slow step must not disturb the many after it, so each moves the lag only a little. The
     * first is often slow as well, and counts for half a step at most. */
    if (pacer->lag_known) {
        pacer->lag_ns += clamp(delay_ns - pacer->lag_ns, -step_ns / 2, step_ns / 2) / 8;
    } else {
        pacer->lag_ns = clamp(delay_ns, 0, step_ns / 2);
    }
    pacer->lag_known = true;
}

float cei_pacer_fraction(const cei_pacer *pacer, int64_t now, int64_t state_ns, int64_t step_ns) {
    return (float)((double)clamp(now - pacer->lag_ns - state_ns, 0, step_ns) / (double)step_ns);
}
