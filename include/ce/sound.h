/** @file
 * Sounds: WAV, Ogg Vorbis, FLAC and MP3 files, or samples of the game's own. Part of ce::audio.
 *
 * A sound never changes, needs no device, and may play in any number of voices. Any thread may call
 * all of this. */
#ifndef CE_SOUND_H
#define CE_SOUND_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_sound ce_sound;

/** More is CE_ERROR_LIMIT. A frame is one sample of each channel. */
enum {
    CE_SOUND_FILE_LIMIT = 1 << 29,   /**< Bytes of a file. */
    CE_SOUND_SAMPLE_LIMIT = 1 << 27, /**< Samples, of two bytes: 23 minutes of stereo at 48 kHz. */
    CE_SOUND_STREAM_LIMIT = 1 << 30, /**< Samples of a stream: 3 hours of the same. */
    CE_SOUND_MIN_RATE = 1000,        /**< Frames a second. */
    CE_SOUND_MAX_RATE = 192000
};

typedef struct ce_sound_desc {
    /** For music: keeps the file's bytes in place of its samples, and decodes as it plays. */
    bool stream;
    /** A looping voice that reaches the frame `loop_end` goes on at `loop_start`. A `loop_end` of
     * zero is the end. With both zero, the file's own loop counts. */
    int64_t loop_start, loop_end;
} ce_sound_desc;

/** A relative path starts at the context's asset folder. It decodes the whole file, a stream's too,
 * so that damage shows now: what is left of a damaged file loads, and ce_report_problem() is told.
 * `desc` may be NULL. */
ce_result ce_sound_load(ce_context *context, const char *path, const ce_sound_desc *desc,
                        ce_sound **sound);

/** The same for a file's bytes, which are not borrowed. `label` names them in errors. */
ce_result ce_sound_decode(ce_context *context, const char *label, const void *data, size_t size,
                          const ce_sound_desc *desc, ce_sound **sound);

typedef struct ce_samples {
    const float *data; /**< From -1 to 1, the left one first. Others are clipped, and NaN is 0. */
    size_t frame_count;
    int channels; /**< 1 or 2. The default is 1. */
    int rate;     /**< Frames a second. The default is 48,000. */
} ce_samples;

/** Copies `samples`. `desc` may be NULL, and its `stream` is ignored. */
ce_result ce_sound_create(ce_context *context, const ce_samples *samples, const ce_sound_desc *desc,
                          ce_sound **sound);

/** Copies frames from `first_frame` on into `samples`, as floats from -1 to 1 with the left one
 * first. Frames before the start or past the end are silence. A stream is decoded for each call, so
 * read large pieces of one. */
ce_result ce_sound_read(const ce_sound *sound, int64_t first_frame, float *samples,
                        size_t frame_count);

/** Its voices play on, and the last one frees it. Destroying the context does this for a sound that
 * is left. NULL does nothing. */
void ce_sound_release(ce_sound *sound);

typedef struct ce_sound_info {
    int channels, rate;
    int64_t frame_count, loop_start, loop_end;
    double seconds;
} ce_sound_info;

/** All zero for NULL. */
ce_sound_info ce_sound_get_info(const ce_sound *sound);

CE_EXTERN_C_END

#endif
