#include "os/signals.h"

#include <ce/clock.h>

#include <stdatomic.h>

/* A second signal ends a process whose hook is stuck. One that follows at once is the same request:
 * timeout(1) and service managers send theirs to both the process and its group. */
#define PATIENCE_NS (2 * CE_SECOND)

static atomic_llong first_signal_ns;

bool cei_signals_note(void) {
    const long long now = ce_time_now();
    long long first = 0;
    return !atomic_compare_exchange_strong(&first_signal_ns, &first, now) &&
           now - first >= PATIENCE_NS;
}

void cei_signals_forget(void) {
    first_signal_ns = 0;
}

bool cei_signals_received(void) {
    return first_signal_ns != 0;
}
