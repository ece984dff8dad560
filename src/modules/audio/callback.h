/* A function of the game's that the renderer calls, and that the game can take back. */
#ifndef CEI_AUDIO_CALLBACK_H
#define CEI_AUDIO_CALLBACK_H

#include <ce/audio.h>

#include <stdatomic.h>

typedef struct cei_callback {
    atomic_bool in_use;
    ce_sample_function function;
    void *self;
} cei_callback;

/* Waits for a call that is running. One thread at a time. */
void cei_callback_set(cei_callback *callback, ce_sample_function function, void *self);

/* Never waits: it returns false if there is no function, or that is being changed just now. */
bool cei_callback_call(cei_callback *callback, float *samples, int frame_count, int channels);

#endif
