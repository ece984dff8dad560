#include "source.h"

#include "base/check.h"
#include "decoder.h"
#include "queue.h"

#include <string.h>

/* A ring of one second, which the feeder writes and the renderer reads. */
typedef struct cei_stream {
    cei_decoder decoder;
    _Atomic int64_t written, taken; /* Frames, since it opened. */
    atomic_bool drained;            /* Nothing more will be written. */
    int16_t ring[];
} cei_stream;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

bool cei_source_open(cei_source *source, const ce_sound *sound, bool loop, int64_t frame) {
    *source = (cei_source){.sound = sound, .loop = loop, .frame = frame};
    if (!sound->file) return true;
    const size_t ring_size = sizeof(int16_t) * (size_t)(sound->info.rate * sound->info.channels);
    cei_stream *stream = source->stream = ce_allocate(NULL, sizeof *stream + ring_size);
    if (!stream || cei_decoder_open(&stream->decoder, sound->file, sound->file_size) != CE_OK)
        return false;
    stream->decoder.info = sound->info;
    stream->decoder.seeks_by_reading = sound->seeks_by_reading;
    return true;
}

void cei_source_close(cei_source *source) {
    if (source->stream) cei_decoder_close(&source->stream->decoder);
    ce_free(NULL, source->stream);
    *source = (cei_source){0};
}

/* Turns at the end of the loop, and returns how many frames follow in a row. */
static int64_t begin_run(cei_source *source) {
    const ce_sound_info *info = &source->sound->info;
    if (!source->loop) return info->frame_count - source->frame;
    if (source->frame >= info->loop_end) source->frame = info->loop_start;
    return info->loop_end - source->frame;
}

/* Returns zero only when no more will come. */
static int64_t decode_run(cei_source *source, int16_t *samples, int64_t most) {
    cei_decoder *decoder = &source->stream->decoder;
    const int64_t wanted = smaller(begin_run(source), most);
    if (!wanted || !cei_decoder_seek(decoder, source->frame)) return 0;
    const int64_t got = cei_decoder_read(decoder, samples, wanted);
    source->frame += got;
    return got;
}

/* It decodes at most half of the ring at once, so that other voices are not kept waiting. */
void cei_source_decode_ahead(cei_source *source) {
    cei_stream *stream = source->stream;
    if (!stream) return;
    const int capacity = source->sound->info.rate, channels = source->sound->info.channels;
    const int64_t end = smaller(stream->taken + capacity, stream->written + capacity / 2);
    while (stream->written < end && !stream->drained) {
        const int64_t at = stream->written % capacity;
        const int64_t got = decode_run(source, stream->ring + at * channels,
                                       smaller(end - stream->written, capacity - at));
        stream->written += got;
        stream->drained = !got;
    }
}

/* Converts frames that lie in a row, and returns how many. */
static int64_t read_run(cei_source *source, float *samples, int64_t most) {
    const ce_sound_info *info = &source->sound->info;
    cei_stream *stream = source->stream;
    const int16_t *from;
    int64_t count;
    bool is_all = true;
    if (stream) {
        is_all = stream->drained; /* Before `written` is read, which may grow until then. */
        const int64_t at = stream->taken % info->rate;
        count = smaller(most, smaller(stream->written - stream->taken, info->rate - at));
        from = stream->ring + at * info->channels;
    } else {
        count = smaller(most, begin_run(source));
        from = source->sound->samples.items + source->frame * info->channels;
    }
    for (int64_t i = 0; i < count * info->channels; i++) samples[i] = (float)from[i] / 32768;
    if (stream)
        stream->taken += count;
    else
        source->frame += count;
    source->ended = !count && is_all;
    source->starved = !count && !is_all;
    return count;
}

static void read_queue(cei_source *source, float *samples, int frame_count) {
    cei_queue *queue = source->sound->queue;
    source->played += cei_queue_read(queue, samples, frame_count);
    source->ended = cei_queue_has_ended(queue);
    source->starved = queue->has_begun && queue->is_dry && queue->capacity && !queue->closed;
}

void cei_source_read(cei_source *source, float *samples, int frame_count) {
    if (source->sound->queue) {
        read_queue(source, samples, frame_count);
        return;
    }
    const int channels = source->sound->info.channels;
    int64_t left = frame_count;
    for (int64_t got = 1; left && got; left -= got) {
        got = read_run(source, samples, left);
        samples += got * channels;
    }
    memset(samples, 0, sizeof *samples * (size_t)(left * channels));
    source->played += frame_count - left;
}

/* Reads frames that the sound has. Of a stream it decodes only those. */
static bool read_frames(cei_source *source, float *samples, int64_t frame_count) {
    while (frame_count) {
        cei_stream *stream = source->stream;
        if (stream) {
            stream->taken = 0;
            stream->written =
                decode_run(source, stream->ring, smaller(frame_count, source->sound->info.rate));
        }
        const int64_t got = read_run(source, samples, frame_count);
        if (!got) return false;
        samples += got * source->sound->info.channels;
        frame_count -= got;
    }
    return true;
}

ce_result ce_sound_read(const ce_sound *sound, int64_t first_frame, float *samples,
                        size_t frame_count) {
    CEI_REQUIRE(sound);
    CEI_REQUIRE(samples);
    memset(samples, 0, sizeof *samples * frame_count * (size_t)sound->info.channels);
    if (first_frame >= sound->info.frame_count || first_frame <= -(int64_t)frame_count)
        return CE_OK;
    const int64_t start = first_frame > 0 ? first_frame : 0;
    const int64_t end = smaller(first_frame + (int64_t)frame_count, sound->info.frame_count);
    cei_source source;
    const bool was_read =
        cei_source_open(&source, sound, false, start) &&
        read_frames(&source, samples + (start - first_frame) * sound->info.channels, end - start);
    cei_source_close(&source);
    return was_read ? CE_OK : ce_fail(CE_ERROR_MEMORY, "there is no memory to decode the stream");
}
