/* Turns a sound file in memory into 16-bit samples. It reads whatever can be read, as music players
 * do. Its memory is the C library's, and its messages do not name the file. */
#ifndef CEI_AUDIO_DECODER_H
#define CEI_AUDIO_DECODER_H

#include <ce/sound.h>

typedef struct cei_decoder {
    const struct cei_sound_format *format; /* NULL while it is closed. */
    void *state;                           /* The format's. */
    const uint8_t *data;                   /* The file, less the tags in front of it. */
    size_t size;
    ce_sound_info info; /* As the header has it. A `frame_count` of zero is unknown. */
    int64_t frame;      /* The next to be read. */
    bool has_gap;       /* It has found that a part of the file is missing or unreadable. */
    /* The positions that the file states are not those of its samples, as when a part of it was cut
     * out. Seeking then decodes all that comes before the frame. */
    bool seeks_by_reading;
} cei_decoder;

/* Borrows `data`. */
ce_result cei_decoder_open(cei_decoder *decoder, const uint8_t *data, size_t size);
void cei_decoder_close(cei_decoder *decoder);

/* Returns how many frames it read, which is fewer only at the end. It needs 1 or 2 channels. */
int64_t cei_decoder_read(cei_decoder *decoder, int16_t *samples, int64_t frame_count);

/* Goes to exactly that frame. First set `info.frame_count` to the number that really decode. After
 * a failure, all that it is good for is closing. */
bool cei_decoder_seek(cei_decoder *decoder, int64_t frame);

void cei_quantize_samples(const float *from, int16_t *to, size_t count);

/* The rest is for the formats. */

enum {
    CEI_DECODER_BLOCK = 2048
};

typedef struct cei_sound_format {
    /* Sets `state` and `info`. It returns CE_ERROR_FORMAT, with no message, for a file that is not
     * its own, and holds nothing after a failure. */
    ce_result (*open)(cei_decoder *decoder);
    void (*close)(cei_decoder *decoder);
    /* Reads up to `frame_count` frames, at most CEI_DECODER_BLOCK, and none only at the end. */
    int (*read)(cei_decoder *decoder, int16_t *samples, int frame_count);
    bool (*seek)(cei_decoder *decoder, int64_t frame);
} cei_sound_format;

extern const cei_sound_format cei_wav_format, cei_vorbis_format, cei_flac_format, cei_mp3_format;

/* Whether the file has `text` at the offset `at`. */
bool cei_decoder_has(const cei_decoder *decoder, size_t at, const char *text);

#endif
