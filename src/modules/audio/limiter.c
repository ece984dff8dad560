#include "limiter.h"

#include <math.h>

/* The gain stays down for longer than the deepest wave lasts, so that it does not bend that wave.
 * Then it recovers by about 20 dB a second. */
#define HOLD_BLOCKS 10
#define RECOVERY 0.988f

static float peak_of(const float frame[2]) {
    const float left = fabsf(frame[0]), right = fabsf(frame[1]);
    return left > right ? left : right;
}

void cei_limiter_apply(cei_limiter *limiter, cei_block *block) {
    const float before = 1 + limiter->excess;
    float peak = 1;
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++)
        if (peak_of(block->frames[i]) > peak) peak = peak_of(block->frames[i]);
    if (peak == 1 && before == 1) return;

    if (peak > 1 && peak >= before * RECOVERY) limiter->held_blocks = 0;
    const bool holds = limiter->held_blocks < HOLD_BLOCKS;
    limiter->held_blocks += holds;
    const float after = fmaxf(peak, holds ? before : before * RECOVERY);
    limiter->excess = after - 1;

    /* The gain moves in a straight line, which falls steeply enough to pass under every peak. */
    const float from = 1 / before, to = 1 / after;
    float step = (to - from) / CEI_BLOCK_FRAMES;
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        const float level = peak_of(block->frames[i]);
        if (level > before) step = fminf(step, (1 / level - from) / (float)(i + 1));
    }
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        const float gain = fmaxf(from + step * (float)(i + 1), fminf(from, to));
        block->frames[i][0] *= gain;
        block->frames[i][1] *= gain;
    }
}
