/* The built-in effects, which the renderer runs. Each starts zeroed, changes a block in place, and
 * moves to new settings within that block. If `after_silence`, it takes them at once. */
#ifndef CEI_AUDIO_EFFECTS_H
#define CEI_AUDIO_EFFECTS_H

#include "block.h"

typedef struct cei_filter {
    float slope, share;
    float band[2], low[2];
} cei_filter;

/* Zero `hertz` is off. */
void cei_filter_apply(cei_filter *filter, cei_block *block, float hertz, bool keeps_highs,
                      bool after_silence);

enum {
    CEI_LONGEST_ECHO_SECONDS = 2,
    CEI_ECHO_FRAMES = CEI_LONGEST_ECHO_SECONDS * CEI_MIX_RATE
};

typedef struct cei_echo {
    ce_echo settings; /* At the end of the last block. */
    int cursor;
    float line[CEI_ECHO_FRAMES][2];
} cei_echo;

void cei_echo_apply(cei_echo *echo, cei_block *block, ce_echo settings, bool after_silence);

enum {
    CEI_REVERB_LINES = 8,
    CEI_REVERB_DIFFUSERS = 4,
    CEI_REVERB_FRAMES = 4096
};

typedef struct cei_reverb {
    ce_reverb settings;
    unsigned cursor;
    float damped[CEI_REVERB_LINES];
    float lines[CEI_REVERB_FRAMES][CEI_REVERB_LINES + CEI_REVERB_DIFFUSERS];
} cei_reverb;

void cei_reverb_apply(cei_reverb *reverb, cei_block *block, ce_reverb settings, bool after_silence);

#endif
