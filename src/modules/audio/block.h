/* Sound is mixed in blocks of 5 ms, and a change of any setting is spread over one. */
#ifndef CEI_AUDIO_BLOCK_H
#define CEI_AUDIO_BLOCK_H

#include <ce/audio.h>

#include <math.h>

enum {
    CEI_MIX_RATE = CE_AUDIO_LOOPBACK_RATE,
    CEI_BLOCK_FRAMES = 240,
    CEI_BLOCKS_A_SECOND = CEI_MIX_RATE / CEI_BLOCK_FRAMES
};

typedef struct cei_block {
    float frames[CEI_BLOCK_FRAMES][2];
} cei_block;

/* A value on its way through a block. It arrives at the last frame. */
static inline float cei_blend(float from, float to, int frame) {
    return from + (to - from) * ((float)(frame + 1) / CEI_BLOCK_FRAMES);
}

/* What dies away in a feedback loop would end as denormal numbers, which are very slow. */
static inline float cei_flush(float value) {
    return fabsf(value) < 1e-12f ? 0 : value;
}

/* One NaN or infinity from the game would stay in a filter for good. */
static inline float cei_tame(float sample) {
    if (fabsf(sample) <= CE_VOLUME_LIMIT) return sample;
    return isnan(sample) ? 0 : copysignf(CE_VOLUME_LIMIT, sample);
}

#endif
