/* Sound files that hold a tone. */
#ifndef TEST_AUDIO_ENCODERS_H
#define TEST_AUDIO_ENCODERS_H

#include "booth.h"

#include <ce/file.h>

typedef enum encoding {
    WAV,
    WAV_8_BIT,
    WAV_24_BIT, /* With the extensible header. */
    WAV_FLOAT,
    FLAC,
    FLAC_24_BIT,
    VORBIS,

    /* These exist only for the tones that files/make.sh lists. */
    MP3,
    FLAC_PACKED,
    AIFF,
    WAV_IMA_ADPCM,
    WAV_MS_ADPCM,
    WAV_MU_LAW
} encoding;

/* Free it with ce_bytes_free(). */
ce_bytes encode(tone t, encoding format);

/* Ogg Vorbis with these comments, of which the last is NULL. */
ce_bytes encode_commented(tone t, const char *const *comments);

/* Gives a WAV file a sampler loop, which ends before the frame `end`. */
void add_sampler_loop(ce_bytes *file, uint32_t start, uint32_t end);

void append(ce_bytes *file, const void *data, size_t size);

/* Loads it, and keeps the sound. */
ce_sound *decode(ce_bytes file, ce_sound_desc desc);

#endif
