/* libsndfile over bytes in memory. Messages do not name the file. */
#ifndef CEI_AUDIO_DECODER_H
#define CEI_AUDIO_DECODER_H

#include "container.h"

#include <ce/sound.h>

#include <sndfile.h>

/* It must not move while it is open. All zero is closed. */
typedef struct cei_decoder {
    SNDFILE *file;
    int format;
    const uint8_t *data;
    int64_t size, padded_size, offset;
    ce_sound_info info; /* As the header has it. A `frame_count` of zero is unknown. */
} cei_decoder;

/* Borrows `data`. */
ce_result cei_decoder_open(cei_decoder *decoder, const uint8_t *data,
                           const cei_container *container);
void cei_decoder_close(cei_decoder *decoder);

/* Returns how many frames it read: fewer at the end, and at damage. */
int64_t cei_decoder_read(cei_decoder *decoder, int16_t *samples, int64_t frame_count);

/* Goes to exactly that frame: any before the first read, and after it only an earlier one. */
bool cei_decoder_seek(cei_decoder *decoder, int64_t frame);

void cei_quantize_samples(const float *from, int16_t *to, size_t count);

#endif
