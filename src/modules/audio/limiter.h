/* Turns a loud mix down so that it does not clip. It adds no delay, and leaves other mixes alone.
 */
#ifndef CEI_AUDIO_LIMITER_H
#define CEI_AUDIO_LIMITER_H

#include "channel.h"

/* All zero is at rest. */
typedef struct cei_limiter {
    float excess; /* By how much the recent peak was above 1. */
    int held_blocks;
} cei_limiter;

void cei_limiter_apply(cei_limiter *limiter, cei_block *block);

#endif
