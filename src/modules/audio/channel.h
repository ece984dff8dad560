/* One OpenAL source, and the samples on their way to it. Every sound is fed in pieces, so OpenAL
 * holds no second copy of it, and a new device needs nothing uploaded. Our context is current. */
#ifndef CEI_AUDIO_CHANNEL_H
#define CEI_AUDIO_CHANNEL_H

#include "decoder.h"
#include "device.h"
#include "state.h"

/* A source has two thirds of a second queued. */
enum {
    CEI_PIECE_COUNT = 8,
    CEI_PIECES_PER_SECOND = 12,
    CEI_PIECE_SAMPLE_LIMIT = 2 * CE_SOUND_MAX_RATE / CEI_PIECES_PER_SECOND
};

typedef struct cei_channel {
    ALuint source, buffers[CEI_PIECE_COUNT]; /* Made when it is first used. */

    cei_voice *voice; /* NULL while it is free. Reading that needs the mutex. */
    const ce_sound *sound;
    bool loop;
    int64_t frame; /* The next to be queued. */
    cei_mix mix, applied;

    cei_decoder decoder;
    int64_t decoder_frame;
    unsigned pieces; /* Queued so far. */
    bool drained;    /* There is nothing more to queue. */
    bool running;
    int silent_blocks; /* Mixed since its gain went to zero. */
} cei_channel;

typedef enum cei_channel_need {
    CEI_CHANNEL_NOTHING,
    CEI_CHANNEL_START,
    CEI_CHANNEL_RESTART, /* It ran out of samples. */
    CEI_CHANNEL_RELEASE
} cei_channel_need;

/* Feeds it and applies `mix`. `has_mixed` tells whether the device has since the last call. */
cei_channel_need cei_channel_update(cei_channel *channel, bool has_mixed,
                                    int16_t scratch[CEI_PIECE_SAMPLE_LIMIT]);

/* Stops it at once, and forgets all but `voice` and OpenAL's objects. */
void cei_channel_clear(cei_channel *channel);

/* Deletes those objects. */
void cei_channel_deinit(cei_channel *channel);

#endif
