/* What a sound file says beside its samples. This depends on the container and not the encoding, so
 * MP3 in a WAV file has its loop too. */
#ifndef CEI_AUDIO_METADATA_H
#define CEI_AUDIO_METADATA_H

#include "decoder.h"

/* The content of a chunk of a WAV, RF64, Wave64 or AIFF file. NULL unless it is there whole, with
 * at least `least` bytes. `size` may be NULL. */
const uint8_t *cei_find_chunk(const cei_decoder *decoder, const char *name, size_t least,
                              size_t *size);

/* Sets the loop in the `info` of an open decoder, if the file has one. `file` is where that starts,
 * with the tags in front. */
void cei_read_loop(cei_decoder *decoder, const uint8_t *file);

#endif
