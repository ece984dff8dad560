/* The frames of one voice, in the order in which they play, through its loop. The feeder and the
 * renderer of mixer.h may use it at the same time. */
#ifndef CEI_AUDIO_SOURCE_H
#define CEI_AUDIO_SOURCE_H

#include "content.h"

typedef struct cei_source {
    const ce_sound *sound;
    bool loop;
    int64_t frame;             /* The next to be taken from the sound. */
    struct cei_stream *stream; /* The decoder of a streamed sound, and what it has decoded. */
    int64_t played;            /* How many frames it has given, not counting silence. */
    bool ended, starved;       /* Why the last read fell short, if it did. */
} cei_source;

/* These three are the feeder's. A stream takes memory from the C library, and may fail to open. */
bool cei_source_open(cei_source *source, const ce_sound *sound, bool loop, int64_t frame);
void cei_source_decode_ahead(cei_source *source);
void cei_source_close(cei_source *source);

/* The renderer's. Where it has no frames to give, it gives silence. */
void cei_source_read(cei_source *source, float *samples, int frame_count);

#endif
