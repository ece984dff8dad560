/** @file
 * All of ce::audio: sounds, voices, and the output that they play on. */
#ifndef CE_AUDIO_H
#define CE_AUDIO_H

#include <ce/audio/effects.h>
#include <ce/audio/speakers.h>
#include <ce/audio/stream.h>
#include <ce/audio/voice.h>
#include <ce/sound.h>

CE_EXTERN_C_BEGIN

typedef enum ce_audio_output {
    CE_AUDIO_OUTPUT_AUTO,    /**< The device with CE_BACKEND_WINDOW, and otherwise none. */
    CE_AUDIO_OUTPUT_DEVICE,  /**< The system's default device. */
    CE_AUDIO_OUTPUT_NONE,    /**< Silence, with no thread. */
    CE_AUDIO_OUTPUT_LOOPBACK /**< ce_audio_render() gives the samples. */
} ce_audio_output;

enum {
    CE_VOICE_LIMIT = 256,
    CE_AUDIO_LOOPBACK_RATE = 48000
};

typedef struct ce_audio_desc {
    ce_audio_output output;
    int voice_limit; /**< How many play at once, up to CE_VOICE_LIMIT. The default is 64. */
} ce_audio_desc;

/** Call it in `init_simulation` or later, as it attaches a step service. The device opens in the
 * background; with none, the log says so once and the game is silent until one appears. Sound
 * follows the system's default output. `desc` may be NULL. */
ce_result ce_audio_create(ce_context *context, const ce_audio_desc *desc, ce_audio **audio);

/** Fades out and frees it, at any time before the context is destroyed: on simulation, or once that
 * has ended on any thread. It waits at most 3 seconds for a device that hangs. The context frees
 * one that is left. NULL does nothing. */
ce_result ce_audio_destroy(ce_audio *audio);

/** Mixes the next frames of a loopback output into `samples`, two floats each, the left one first.
 * Any thread, but one at a time. */
ce_result ce_audio_render(ce_audio *audio, float *samples, size_t frame_count);

/** Counts since it was created. */
typedef struct ce_audio_stats {
    int voices;              /**< That have yet to end. */
    uint64_t voices_stolen;  /**< Ended early, to make room. */
    uint64_t voices_refused; /**< Never started, for lack of room. */

    /* These depend on the machine: show them, but keep them out of the game's state. */

    bool has_device;    /**< One is open now. */
    uint64_t devices;   /**< How many times one was opened. */
    uint64_t underruns; /**< How many times a stream ran out of samples. */
    uint64_t overruns;  /**< How many times ce_stream_write() had to drop some. */
} ce_audio_stats;

/** Any thread. All zero for NULL. */
ce_audio_stats ce_audio_get_stats(ce_audio *audio);

CE_EXTERN_C_END

#endif
