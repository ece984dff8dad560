/** @file
 * Sounds from WAV, Ogg Vorbis, FLAC and MP3 files, or from the game's own samples. Part of
 * ce::audio.
 *
 * A sound never changes, needs no device, and can play in any number of voices. These functions are
 * callable from any thread. */
#ifndef CE_SOUND_H
#define CE_SOUND_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_sound ce_sound;

/** The limits of a sound. Exceeding one fails with CE_ERROR_LIMIT. A frame is one sample for each
 * channel. */
enum {
    CE_SOUND_FILE_LIMIT = 1 << 29, /**< Bytes in a file. */
    /** Samples, of two bytes each. This is 23 minutes of stereo at 48 kHz. */
    CE_SOUND_SAMPLE_LIMIT = 1 << 27,
    /** Samples in a streamed sound. This is 3 hours of stereo at 48 kHz. */
    CE_SOUND_STREAM_LIMIT = 1 << 30,
    CE_SOUND_MIN_RATE = 1000, /**< Frames per second. */
    CE_SOUND_MAX_RATE = 192000
};

typedef struct ce_sound_desc {
    /** Keeps the file's bytes in memory instead of its samples, and decodes them while it plays.
     * Use this for music. */
    bool stream;
    /** The loop points, in frames. A looping voice that reaches `loop_end` continues at
     * `loop_start`. A `loop_end` of zero means the end of the sound. If both are zero, the file's
     * own loop points are used. */
    int64_t loop_start, loop_end;
} ce_sound_desc;

/** Loads a sound file. A relative path starts at the context's asset folder. The whole file is
 * decoded now, even for a streamed sound, so that damage is found at once. A damaged file loads as
 * far as it can, and the damage is reported with ce_report_problem(). `desc` may be NULL. */
ce_result ce_sound_load(ce_context *context, const char *path, const ce_sound_desc *desc,
                        ce_sound **sound);

/** Loads a sound as ce_sound_load() does, from a file's bytes in memory. You may free the bytes
 * afterwards. `label` names the sound in error messages. */
ce_result ce_sound_decode(ce_context *context, const char *label, const void *data, size_t size,
                          const ce_sound_desc *desc, ce_sound **sound);

typedef struct ce_samples {
    /** Interleaved samples from -1 to 1, left first. Values outside that range are clipped, and NaN
     * becomes 0. */
    const float *data;
    size_t frame_count;
    int channels; /**< 1 or 2. The default is 1. */
    int rate;     /**< Frames per second. The default is 48,000. */
} ce_samples;

/** Creates a sound from a copy of `samples`. `desc` may be NULL, and its `stream` is ignored. */
ce_result ce_sound_create(ce_context *context, const ce_samples *samples, const ce_sound_desc *desc,
                          ce_sound **sound);

/** Copies frames into `samples`, starting at `first_frame`, as interleaved floats from -1 to 1,
 * left first. Frames before the start or past the end are silent. A streamed sound is decoded on
 * each call, so read it in large pieces. */
ce_result ce_sound_read(const ce_sound *sound, int64_t first_frame, float *samples,
                        size_t frame_count);

/** Releases a sound. Voices that are playing it continue, and it is freed when the last one ends.
 * The context releases any sound that you leave. NULL does nothing. */
void ce_sound_release(ce_sound *sound);

typedef struct ce_sound_info {
    int channels, rate;
    int64_t frame_count, loop_start, loop_end;
    double seconds;
} ce_sound_info;

/** Returns a sound's format, length and loop points, or all zeros for NULL. */
ce_sound_info ce_sound_get_info(const ce_sound *sound);

CE_EXTERN_C_END

#endif
