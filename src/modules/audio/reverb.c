/* A feedback delay network. All-pass filters smear the input, which then goes round eight lines.
 * On each turn a Hadamard matrix spreads every line over all the others and loses no energy, so the
 * lines' gains alone decide how long it rings. */
#include "effects.h"

#include <string.h>

/* Primes, so that their echoes seldom fall together. The diffusers' come last. */
static const unsigned delays[CEI_REVERB_LINES + CEI_REVERB_DIFFUSERS] = {
    1123, 1381, 1637, 1889, 2179, 2459, 2753, 3061, 149, 173, 421, 397};

static float delayed(const cei_reverb *reverb, int line) {
    return reverb->lines[(reverb->cursor - delays[line]) % CEI_REVERB_FRAMES][line];
}

static float diffuse(cei_reverb *reverb, int diffuser, float sample) {
    const int line = CEI_REVERB_LINES + diffuser;
    const float old = delayed(reverb, line), stored = cei_flush(sample + 0.65f * old);
    reverb->lines[reverb->cursor][line] = stored;
    return old - 0.65f * stored;
}

static void spread(float values[CEI_REVERB_LINES]) {
    for (int step = 1; step < CEI_REVERB_LINES; step *= 2) {
        for (int i = 0; i < CEI_REVERB_LINES; i++) {
            if (i & step) continue;
            const float first = values[i], second = values[i + step];
            values[i] = (first + second) * 0.70710678f;
            values[i + step] = (first - second) * 0.70710678f;
        }
    }
}

/* A line takes in as much energy as it loses, so that a long decay is no louder. */
typedef struct gains {
    float kept[CEI_REVERB_LINES], taken[CEI_REVERB_LINES];
} gains;

static gains find_gains(float decay_seconds) {
    gains found;
    for (int line = 0; line < CEI_REVERB_LINES; line++) {
        found.kept[line] = powf(0.001f, (float)delays[line] / CEI_MIX_RATE / decay_seconds);
        found.taken[line] = sqrtf(1 - found.kept[line] * found.kept[line]);
    }
    return found;
}

void cei_reverb_apply(cei_reverb *reverb, cei_block *block, ce_reverb settings,
                      bool after_silence) {
    const bool was_off = reverb->settings.volume == 0;
    if (was_off && settings.volume == 0) return;
    const float old_volume = after_silence ? settings.volume : reverb->settings.volume;
    const float intake = was_off && !after_silence ? 0.0f : 1.0f;
    const gains to = find_gains(settings.decay_seconds);
    const gains from = was_off || after_silence ? to : find_gains(reverb->settings.decay_seconds);
    const float follows = 1 - expf(-6.2831853f * settings.damping_hertz / CEI_MIX_RATE);

    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        float values[CEI_REVERB_LINES], input[2];
        for (int line = 0; line < CEI_REVERB_LINES; line++) {
            float *damped = &reverb->damped[line];
            values[line] = *damped =
                cei_flush(*damped + (delayed(reverb, line) - *damped) * follows);
        }
        spread(values);
        for (int side = 0; side < 2; side++) {
            float *sample = &block->frames[i][side];
            input[side] =
                diffuse(reverb, 2 + side, diffuse(reverb, side, *sample * cei_blend(intake, 1, i)));
            *sample += values[2 + 3 * side] * cei_blend(old_volume, settings.volume, i);
        }
        for (int line = 0; line < CEI_REVERB_LINES; line++)
            reverb->lines[reverb->cursor][line] =
                values[line] * cei_blend(from.kept[line], to.kept[line], i) +
                input[line % 2] * cei_blend(from.taken[line], to.taken[line], i);
        reverb->cursor = (reverb->cursor + 1) % CEI_REVERB_FRAMES;
    }
    reverb->settings = settings;
    if (settings.volume == 0) memset(reverb, 0, sizeof *reverb);
}
