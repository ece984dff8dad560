#include "queue.h"

#include "block.h"

#include <string.h>

#define STEP_DECAY 0.99f

cei_queue *cei_queue_create(const ce_allocator *allocator, const ce_stream_desc *desc) {
    const int64_t target =
        desc->fill ? 0 : llround(fmax((double)desc->buffer_seconds * desc->rate, 1));
    const int64_t capacity = desc->fill ? 0 : target + desc->rate;
    cei_queue *queue =
        ce_allocate(allocator, sizeof *queue + sizeof(float) * (size_t)(capacity * desc->channels));
    if (!queue) return NULL;
    queue->channels = desc->channels;
    queue->target = target;
    queue->capacity = capacity;
    cei_callback_set(&queue->fill, desc->fill, desc->self);
    return queue;
}

bool cei_queue_write(cei_queue *queue, const float *samples, size_t frame_count) {
    const int64_t written = queue->written, room = queue->capacity - (written - queue->taken);
    const int64_t count = frame_count < (size_t)room ? (int64_t)frame_count : room;
    const int64_t size = queue->capacity * queue->channels;
    int64_t at = written % queue->capacity * queue->channels;
    for (int64_t i = 0; i < count * queue->channels; i++) {
        queue->ring[at] = cei_tame(samples[i]);
        if (++at == size) at = 0;
    }
    queue->written = written + count;
    queue->offered += (int64_t)frame_count;
    return (size_t)count == frame_count;
}

void cei_queue_skip(cei_queue *queue, int64_t kept) {
    if (queue->written - queue->taken > kept) queue->taken = queue->written - kept;
}

static int take(cei_queue *queue, float *samples, int most) {
    if (!queue->capacity)
        return cei_callback_call(&queue->fill, samples, most, queue->channels) ? most : 0;
    const int64_t taken = queue->taken, waiting = queue->written - taken;
    const int count = waiting < most ? (int)waiting : most;
    const int64_t size = queue->capacity * queue->channels;
    int64_t at = taken % queue->capacity * queue->channels;
    for (int i = 0; i < count * queue->channels; i++) {
        samples[i] = queue->ring[at];
        if (++at == size) at = 0;
    }
    queue->taken = taken + count;
    return count;
}

int cei_queue_read(cei_queue *queue, float *samples, int frame_count) {
    memset(samples, 0, sizeof *samples * (size_t)(frame_count * queue->channels));
    const int count = frame_count ? take(queue, samples, frame_count) : 0;
    for (int i = 0; i < frame_count; i++) {
        const bool is_dry = i >= count, breaks = queue->has_begun && is_dry != queue->is_dry;
        for (int side = 0; side < queue->channels; side++, samples++) {
            if (breaks) queue->step[side] = queue->last[side] - *samples;
            queue->step[side] = cei_flush(queue->step[side] * STEP_DECAY);
            queue->last[side] = *samples += queue->step[side];
        }
        queue->is_dry = is_dry;
        queue->has_begun |= !is_dry;
    }
    return count;
}

bool cei_queue_has_ended(const cei_queue *queue) {
    return queue->closed && queue->taken == queue->written && queue->is_dry &&
           fabsf(queue->last[0]) + fabsf(queue->last[1]) < 1e-4f;
}
