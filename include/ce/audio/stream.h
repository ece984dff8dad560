/** @file
 * Voices whose samples the game generates while they play, as for a synthesiser or a video. Part of
 * ce::audio. The rules in voice.h apply, and its functions control these voices too. */
#ifndef CE_STREAM_H
#define CE_STREAM_H

#include <ce/audio/voice.h>
#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

typedef struct ce_stream_desc {
    int channels; /**< 1 or 2. The default is 1. */
    int rate;     /**< Frames per second. The default is 48,000. */
    /** How far ahead the game intends to write, up to 10. This is the longest stall that causes no
     * gap, and also the delay until a sample is heard. The default is 0.1. */
    float buffer_seconds;
    /** A callback to use instead of ce_stream_write(). It gets a silent buffer to fill just when
     * the samples are needed, so a stall of the game causes no gap. It is not called once the voice
     * has ended. */
    ce_sample_function fill;
    void *self;
} ce_stream_desc;

/** Starts a voice that plays until you stop or end it, and allocates its buffer. The voice is
 * silent while it has no samples. Both descriptors may be NULL, and `loop` and `start_seconds` are
 * ignored. If the voice limit is reached and every playing voice is more important, the call
 * succeeds and sets `voice` to null. */
ce_result ce_stream_play(ce_audio *audio, const ce_stream_desc *stream, const ce_voice_desc *desc,
                         ce_voice *voice);

/** Returns how many more frames would fill the stream's buffer, or 0 once the voice has ended. The
 * result is recorded for replays, like those in speakers.h. Call it from `update` or a step
 * service. */
size_t ce_stream_get_room(ce_audio *audio, ce_voice voice, ce_tick *tick);

/** Queues a copy of `samples`, which are interleaved floats, left first. The stream accepts one
 * second more than ce_stream_get_room() reports, so that whole packets fit. Anything beyond that is
 * dropped and counted in `overruns`. */
ce_result ce_stream_write(ce_audio *audio, ce_voice voice, const float *samples,
                          size_t frame_count);

/** Ends the voice once it has played everything written so far. Later writes do nothing. A stream
 * that uses `fill` has nothing queued, so use ce_voice_stop() for it instead. */
ce_result ce_stream_end(ce_audio *audio, ce_voice voice);

CE_EXTERN_C_END

#endif
