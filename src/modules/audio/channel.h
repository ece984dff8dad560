/* Turns one voice's source into its share of the mix: resampled, panned, and free of clicks. */
#ifndef CEI_AUDIO_CHANNEL_H
#define CEI_AUDIO_CHANNEL_H

#include "source.h"
#include "state.h"

/* How much of each channel of the sound goes to each speaker. */
typedef struct cei_gains {
    float of[2][2];
} cei_gains;

/* It must not move while it is open. */
typedef struct cei_channel {
    cei_source source;
    bool starts_at_once; /* It is at the start of its sound, whose attack must not be softened. */
    cei_gains gains;     /* At the end of the last block. */
    bool sounding;
    float pitch;
    /* For how many more frames it is silent. Below zero it is late, and skips that many. */
    int64_t lead;
    uint64_t resampler[32]; /* Opaque, because only channel.c sees miniaudio's types. */
} cei_channel;

/* Close its source afterwards, even if this fails. */
bool cei_channel_open(cei_channel *channel, const ce_sound *sound, bool loop, int64_t frame);

/* Adds its next frames to `block`. Returns false when it has no more to add, now or later. */
bool cei_channel_mix(cei_channel *channel, cei_mix mix, cei_block *block);

#endif
