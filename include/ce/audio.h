/** @file
 * Includes all of ce::audio: sounds, voices, and the output that they play on. */
#ifndef CE_AUDIO_H
#define CE_AUDIO_H

#include <ce/audio/effects.h>
#include <ce/audio/speakers.h>
#include <ce/audio/stream.h>
#include <ce/audio/voice.h>
#include <ce/sound.h>

CE_EXTERN_C_BEGIN

typedef enum ce_audio_output {
    /** Uses the device with CE_BACKEND_WINDOW, and otherwise no output. */
    CE_AUDIO_OUTPUT_AUTO,
    CE_AUDIO_OUTPUT_DEVICE,  /**< The system's default device. */
    CE_AUDIO_OUTPUT_NONE,    /**< No output, and no audio thread. */
    CE_AUDIO_OUTPUT_LOOPBACK /**< You fetch the samples with ce_audio_render(). */
} ce_audio_output;

enum {
    CE_VOICE_LIMIT = 256,
    CE_AUDIO_LOOPBACK_RATE = 48000
};

typedef struct ce_audio_desc {
    ce_audio_output output;
    /** How many voices can play at once, up to CE_VOICE_LIMIT. The default is 64. */
    int voice_limit;
} ce_audio_desc;

/** Creates the mixer. Call it in `init_simulation` or later, because it attaches a step service.
 * The sound device opens in the background. If there is no device, that is logged once and the game
 * is silent until one appears. Sound follows the system's default output when that changes. `desc`
 * may be NULL. */
ce_result ce_audio_create(ce_context *context, const ce_audio_desc *desc, ce_audio **audio);

/** Fades the sound out and destroys the mixer. Call it at any time before the context is destroyed:
 * on the simulation thread, or on any thread once the simulation has ended. It waits at most 3
 * seconds for a device that hangs. The context destroys any mixer that you leave. NULL does
 * nothing. */
ce_result ce_audio_destroy(ce_audio *audio);

/** Mixes the next frames of a loopback output into `samples`. Each frame is two floats, left then
 * right. Callable from any thread, but from only one at a time. */
ce_result ce_audio_render(ce_audio *audio, float *samples, size_t frame_count);

/** Statistics of a mixer. The totals count from its creation. */
typedef struct ce_audio_stats {
    int voices;              /**< Voices that have not ended yet. */
    uint64_t voices_stolen;  /**< Voices that were ended early to make room. */
    uint64_t voices_refused; /**< Voices that never started because there was no room. */

    /* The remaining members depend on the machine. You may show them, but keep them out of the
     * game's state. */

    bool has_device;    /**< A sound device is open now. */
    uint64_t devices;   /**< How many times a device was opened. */
    uint64_t underruns; /**< How many times a stream ran out of samples. */
    uint64_t overruns;  /**< How many times ce_stream_write() had to drop samples. */
} ce_audio_stats;

/** Returns the mixer's statistics, or all zeros for NULL. Callable from any thread. */
ce_audio_stats ce_audio_get_stats(ce_audio *audio);

CE_EXTERN_C_END

#endif
