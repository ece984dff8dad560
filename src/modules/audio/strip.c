#include "strip.h"

#include <string.h>

#define SILENT 1e-5f
#define AUDIBLE 0.003f    /* -50 dB. */
#define METER_FALL 0.933f /* By half in ten blocks. */

enum {
    DUCK_BLOCKS = CEI_BLOCKS_A_SECOND / 20,
    HOLD_BLOCKS = CEI_BLOCKS_A_SECOND / 4
};

cei_block *cei_strip_open(cei_strip *strip) {
    if (!strip->has_input) memset(&strip->block, 0, sizeof strip->block);
    strip->has_input = true;
    return &strip->block;
}

void cei_strip_duck(cei_strip *strip, const cei_bus_mix *mix, const cei_strip *strips) {
    float depth = 0;
    for (int bus = 0; bus < CE_BUS_LIMIT; bus++) {
        const struct cei_duck *duck = &mix->ducks[bus];
        if (duck->depth <= depth || !strips[bus + 1].audible) continue;
        depth = duck->depth;
        if (depth >= strip->ducked)
            strip->recovery = depth / fmaxf(duck->fade_seconds * CEI_BLOCKS_A_SECOND, 1);
    }
    strip->ducked = depth > strip->ducked ? fminf(depth, strip->ducked + depth / DUCK_BLOCKS)
                                          : fmaxf(depth, strip->ducked - strip->recovery);
}

static void apply_effects(cei_strip *strip, const cei_bus_mix *mix, bool after_silence) {
    cei_block *block = &strip->block;
    cei_filter_apply(&strip->high_pass, block, mix->high_pass_hertz, true, after_silence);
    cei_filter_apply(&strip->low_pass, block, mix->low_pass_hertz, false, after_silence);
    if (mix->has_effect) cei_callback_call(&strip->effect, (float *)block, CEI_BLOCK_FRAMES, 2);
    if (mix->echo_state) cei_echo_apply(mix->echo_state, block, mix->echo, after_silence);
    if (mix->reverb_state) cei_reverb_apply(mix->reverb_state, block, mix->reverb, after_silence);
}

/* The longest silence after which its effects may yet make a sound, in blocks. */
static int longest_gap(const cei_bus_mix *mix) {
    const float echo = mix->echo.volume > 0 ? mix->echo.delay_seconds : 0;
    return 1 + (int)((echo + 0.1f) * CEI_BLOCKS_A_SECOND);
}

/* Returns the peak before the gain. */
static float apply_gain(cei_block *block, float from, float to) {
    float peak = 0;
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        for (int side = 0; side < 2; side++) {
            float *sample = &block->frames[i][side];
            if (fabsf(*sample) > peak) peak = fabsf(*sample);
            *sample *= cei_blend(from, to, i);
        }
    }
    return peak;
}

cei_block *cei_strip_close(cei_strip *strip, const cei_bus_mix *mix) {
    const bool is_fed = strip->has_input || mix->has_effect;
    const bool after_silence = strip->ringing == 0;
    const bool sounds = is_fed || !after_silence;
    const float gain = mix->gain * (1 - strip->ducked);
    float peak = 0;
    if (sounds) {
        cei_strip_open(strip);
        apply_effects(strip, mix, after_silence);
        peak = apply_gain(&strip->block, after_silence ? gain : strip->gain, gain);
        strip->ringing = is_fed || peak > SILENT ? longest_gap(mix) : strip->ringing - 1;
    }
    strip->gain = gain;
    strip->has_input = false;
    strip->audible = peak * gain > AUDIBLE ? HOLD_BLOCKS : strip->audible - (strip->audible > 0);
    const float level = fmaxf(peak * gain, strip->level * METER_FALL);
    strip->level = level > SILENT ? level : 0;
    return sounds ? &strip->block : NULL;
}
