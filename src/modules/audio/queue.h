/* The samples of a voice that the game makes as it plays. Those who hold the audio's mutex write
 * them, and the renderer reads them. */
#ifndef CEI_AUDIO_QUEUE_H
#define CEI_AUDIO_QUEUE_H

#include "callback.h"

#include <ce/memory.h>

typedef struct cei_queue {
    int channels;
    int64_t target, capacity; /* In frames. With no capacity, `fill` makes them. */
    cei_callback fill;
    _Atomic int64_t written, taken;
    atomic_bool closed; /* Nothing more will be written. */
    int64_t offered;    /* What was written, and what was dropped. */

    /* The renderer's. Where the samples break off or resume, it adds a step that dies away. */
    bool has_begun, is_dry;
    float last[2], step[2];

    float ring[];
} cei_queue;

/* `desc` has its defaults filled in. NULL without memory. Free it with ce_free(). */
cei_queue *cei_queue_create(const ce_allocator *allocator, const ce_stream_desc *desc);

/* Returns whether all of it fitted. */
bool cei_queue_write(cei_queue *queue, const float *samples, size_t frame_count);

/* While no renderer reads it: drops all but the last `kept` frames. */
void cei_queue_skip(cei_queue *queue, int64_t kept);

/* Fills all of `samples`, and returns how many frames of them were the game's. */
int cei_queue_read(cei_queue *queue, float *samples, int frame_count);

/* Whether reads give nothing but silence from now on. */
bool cei_queue_has_ended(const cei_queue *queue);

#endif
