#include "effects.h"

#include <string.h>

static const float *frame_ago(const cei_echo *echo, int frames) {
    return echo->line[(echo->cursor + CEI_ECHO_FRAMES - frames) % CEI_ECHO_FRAMES];
}

/* A new delay fades over from the old one, which bends no pitch. */
void cei_echo_apply(cei_echo *echo, cei_block *block, ce_echo settings, bool after_silence) {
    const bool was_off = echo->settings.volume == 0;
    if (was_off && settings.volume == 0) return;
    const ce_echo old = after_silence ? settings : echo->settings;
    /* A wave that entered the line halfway would come back as a click. */
    const float intake = was_off && !after_silence ? 0.0f : 1.0f;
    const int old_delay = (int)lroundf(old.delay_seconds * CEI_MIX_RATE);
    const int delay = (int)lroundf(settings.delay_seconds * CEI_MIX_RATE);
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        for (int side = 0; side < 2; side++) {
            float *sample = &block->frames[i][side];
            const float repeat =
                cei_blend(frame_ago(echo, old_delay)[side], frame_ago(echo, delay)[side], i);
            echo->line[echo->cursor][side] =
                cei_flush(*sample * cei_blend(intake, 1, i) +
                          repeat * cei_blend(old.feedback, settings.feedback, i));
            *sample += repeat * cei_blend(old.volume, settings.volume, i);
        }
        echo->cursor = (echo->cursor + 1) % CEI_ECHO_FRAMES;
    }
    echo->settings = settings;
    if (settings.volume == 0) memset(echo, 0, sizeof *echo);
}
