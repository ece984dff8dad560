/* The example's sounds, worked out from sine waves. */
#ifndef SYNTH_H
#define SYNTH_H

#include <ce/sound.h>

ce_result synth_bell(ce_context *context, ce_sound **sound);

/* These two loop. */
ce_result synth_buzz(ce_context *context, ce_sound **sound);
ce_result synth_tune(ce_context *context, ce_sound **sound);

/* A ce_sample_function for a tone that glides to `wanted_hertz`, and is silent while that is 0. */
typedef struct theremin {
    _Atomic float wanted_hertz; /* The rest belongs to the sound device's thread. */
    double hertz, loudness, turns;
} theremin;

void synth_theremin(void *self, float *samples, size_t frame_count);

#endif
