#include "callback.h"

#include "block.h"

#include <ce/clock.h>

void cei_callback_set(cei_callback *callback, ce_sample_function function, void *self) {
    if (function == callback->function && self == callback->self) return;
    while (atomic_exchange(&callback->in_use, true)) ce_time_sleep(CE_MILLISECOND / 10);
    callback->function = function;
    callback->self = self;
    callback->in_use = false;
}

bool cei_callback_call(cei_callback *callback, float *samples, int frame_count, int channels) {
    if (atomic_exchange(&callback->in_use, true)) return false;
    const bool exists = callback->function != NULL;
    if (exists) callback->function(callback->self, samples, (size_t)frame_count);
    callback->in_use = false;
    for (int i = 0; exists && i < frame_count * channels; i++) samples[i] = cei_tame(samples[i]);
    return exists;
}
