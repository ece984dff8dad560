/* Checks a file's framing. libsndfile plays what is left of a damaged file and reports nothing. */
#ifndef CEI_AUDIO_CONTAINER_H
#define CEI_AUDIO_CONTAINER_H

#include <ce/result.h>

typedef struct cei_container {
    const char *format; /* Such as "WAV". */
    size_t start, end;  /* The bytes for the decoder, without the tags around them. */
    /* An MP3 file with no length header has these. The decoder guesses its length from its size and
     * its first packet, and stops there, so zeros are added to make the guess long enough. */
    int64_t frame_count;
    size_t padding;
} cei_container;

/* The message of a failure does not name the file. */
ce_result cei_container_check(const uint8_t *data, size_t size, cei_container *container);

#endif
