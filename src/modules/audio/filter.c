/* A Butterworth filter of two poles. It is in state-variable form, with trapezoidal integrators,
 * because a biquad clicks and can blow up while its cutoff moves. */
#include "effects.h"

void cei_filter_apply(cei_filter *filter, cei_block *block, float hertz, bool keeps_highs,
                      bool after_silence) {
    const float share = hertz > 0 ? 1.0f : 0.0f;
    const float slope = hertz > 0 ? tanf(3.1415927f * hertz / CEI_MIX_RATE) : filter->slope;
    if (after_silence || filter->share == 0)
        *filter = (cei_filter){.slope = slope, .share = after_silence ? share : 0};
    if (share == 0 && filter->share == 0) return;

    const float growth = powf(slope / filter->slope, 1.0f / CEI_BLOCK_FRAMES);
    float g = filter->slope;
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        g *= growth;
        const float damping = g + 1.4142135f, scale = 1 / (1 + g * damping);
        for (int side = 0; side < 2; side++) {
            float *sample = &block->frames[i][side];
            const float high = (*sample - damping * filter->band[side] - filter->low[side]) * scale;
            const float band = filter->band[side] + g * high;
            const float low = filter->low[side] + g * band;
            filter->band[side] = cei_flush(band + g * high);
            filter->low[side] = cei_flush(low + g * band);
            *sample += ((keeps_highs ? high : low) - *sample) * cei_blend(filter->share, share, i);
        }
    }
    filter->slope = slope;
    filter->share = share;
}
