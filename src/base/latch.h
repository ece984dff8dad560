/* Keeps the first failure of calls whose results need no checking. Any thread may add to it. */
#ifndef CEI_BASE_LATCH_H
#define CEI_BASE_LATCH_H

#include "base/error.h"

#include <stdatomic.h>

/* All zero is an empty one. */
typedef struct cei_latch {
    atomic_bool claimed, filled;
    cei_error error;
} cei_latch;

/* Keeps `result` with the thread's message, unless it has a failure already. */
static inline void cei_latch_keep(cei_latch *latch, ce_result result) {
    if (atomic_exchange(&latch->claimed, true)) return;
    cei_error_capture(&latch->error, result);
    latch->filled = true;
}

/* Empties it. Returns CE_OK, or its failure, which becomes the calling thread's. */
static inline ce_result cei_latch_take(cei_latch *latch) {
    if (!latch->filled) return CE_OK;
    const ce_result result = cei_error_raise(&latch->error);
    latch->filled = false;
    latch->claimed = false;
    return result;
}

#endif
