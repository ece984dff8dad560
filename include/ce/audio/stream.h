/** @file
 * Voices whose samples the game makes as they play, for a synthesiser or a video. Part of
 * ce::audio, with the rules of voice.h, whose calls control these voices too. */
#ifndef CE_STREAM_H
#define CE_STREAM_H

#include <ce/audio/voice.h>
#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

typedef struct ce_stream_desc {
    int channels; /**< 1 or 2. The default is 1. */
    int rate;     /**< Frames a second. The default is 48,000. */
    /** How far ahead the game means to write, up to 10. It is the longest stall that leaves no gap,
     * and also the delay until a sample is heard. The default is 0.1. */
    float buffer_seconds;
    /** Takes the place of ce_stream_write(). It is given silence to fill just as that is needed, so
     * no stall of the game leaves a gap. It is not called once the voice has ended. */
    ce_sample_function fill;
    void *self;
} ce_stream_desc;

/** Starts a voice that plays until it is stopped or ended, and is silent while it has no samples.
 * Both descriptors may be NULL, and `loop` and `start_seconds` are ignored. It allocates the
 * buffer. It succeeds with the null voice if all voices at the limit matter more. */
ce_result ce_stream_play(ce_audio *audio, const ce_stream_desc *stream, const ce_voice_desc *desc,
                         ce_voice *voice);

/** How many frames would fill its buffer, or 0 once it has ended. It is recorded as the calls of
 * speakers.h are. From `update` or a step service. */
size_t ce_stream_get_room(ce_audio *audio, ce_voice voice, ce_tick *tick);

/** Copies frames of floats, the left one first, to play after those before. It takes a second more
 * than there is room for, so whole packets fit. The rest is dropped, and counts in `overruns`. */
ce_result ce_stream_write(ce_audio *audio, ce_voice voice, const float *samples,
                          size_t frame_count);

/** The voice ends when it has played what was written so far. Later writes do nothing. One with
 * `fill` has nothing left to play, so stop it instead. */
ce_result ce_stream_end(ce_audio *audio, ce_voice voice);

CE_EXTERN_C_END

#endif
