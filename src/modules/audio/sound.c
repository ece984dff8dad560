#include "base/check.h"
#include "content.h"
#include "decoder.h"

#include <ce/context.h>
#include <ce/file.h>

#include <inttypes.h>
#include <string.h>

ce_result cei_sound_check_format(const ce_sound_info *info, ce_result code) {
    if (info->channels != 1 && info->channels != 2)
        return ce_fail(code, "it has %d channels, and a sound has 1 or 2", info->channels);
    if (info->rate < CE_SOUND_MIN_RATE || info->rate > CE_SOUND_MAX_RATE)
        return ce_fail(CE_ERROR_LIMIT, "its rate of %d Hz is not from %d to %d", info->rate,
                       CE_SOUND_MIN_RATE, CE_SOUND_MAX_RATE);
    return CE_OK;
}

static ce_result check_length(uint64_t frame_count, int channels, bool stream) {
    const int limit = stream ? CE_SOUND_STREAM_LIMIT : CE_SOUND_SAMPLE_LIMIT;
    if (frame_count <= (uint64_t)(limit / channels)) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "it has more than %d samples, the limit for a %s", limit,
                   stream ? "stream" : "sound that is not streamed");
}

/* Settles the length and the loop, once `frame_count` is known. */
static ce_result finish(ce_sound_info *info, const ce_sound_desc *desc) {
    if (!info->frame_count) return ce_fail(CE_ERROR_FORMAT, "it has no samples");
    info->seconds = (double)info->frame_count / info->rate;
    if (desc->loop_start || desc->loop_end) {
        info->loop_start = desc->loop_start;
        info->loop_end = desc->loop_end ? desc->loop_end : info->frame_count;
        if (info->loop_start >= 0 && info->loop_start < info->loop_end &&
            info->loop_end <= info->frame_count)
            return CE_OK;
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the loop from %" PRId64 " to %" PRId64 " is not within its %" PRId64
                       " frames",
                       info->loop_start, info->loop_end, info->frame_count);
    }
    /* Editors that trim a file leave its loop as it was. */
    if (!info->loop_end || info->loop_end > info->frame_count) info->loop_end = info->frame_count;
    if (info->loop_start >= info->loop_end) info->loop_start = 0;
    return CE_OK;
}

enum {
    BLOCK = 2048
};

typedef struct excerpt {
    int64_t frame, frame_count;
    int16_t samples[2 * BLOCK];
} excerpt;

static bool varies(const int16_t *samples, size_t count) {
    return count > 2 && memcmp(samples, samples + 2, (count - 2) * sizeof *samples) != 0;
}

static bool seeking_finds(cei_decoder *decoder, const excerpt *known) {
    int16_t found[2 * BLOCK];
    const size_t size = sizeof *found * (size_t)(known->frame_count * decoder->info.channels);
    return !decoder->seeks_by_reading && cei_decoder_seek(decoder, known->frame) &&
           cei_decoder_read(decoder, found, known->frame_count) == known->frame_count &&
           memcmp(found, known->samples, size) == 0;
}

/* Memory grows with what is decoded, never with what a header claims. */
static ce_result read_all(ce_sound *sound, cei_decoder *decoder, bool stream) {
    ce_sound_info *info = &sound->info;
    *info = decoder->info;
    const size_t channels = (size_t)info->channels;
    CE_TRY(cei_sound_check_format(info, CE_ERROR_FORMAT));
    CE_TRY(check_length((uint64_t)info->frame_count, info->channels, stream));

    excerpt block, last_heard = {0};
    do {
        block.frame = decoder->frame;
        block.frame_count = cei_decoder_read(decoder, block.samples, BLOCK);
        CE_TRY(check_length((uint64_t)decoder->frame, info->channels, stream));
        const size_t count = (size_t)block.frame_count * channels;
        if (stream && varies(block.samples, count)) last_heard = block;
        if (stream || !count) continue;
        CE_TRY(CE_RESERVE(&sound->allocator, &sound->samples, sound->samples.count + count));
        memcpy(sound->samples.items + sound->samples.count, block.samples, count * sizeof(int16_t));
        sound->samples.count += count;
    } while (block.frame_count == BLOCK);

    /* Encoders disagree with their own headers by a few frames, so up to 10 ms may be missing. */
    if (info->frame_count - decoder->frame > info->rate / 100) decoder->has_gap = true;
    info->frame_count = decoder->info.frame_count = decoder->frame;
    /* Whatever shifts a file's positions has shifted those near its end. */
    if (stream) sound->seeks_by_reading = !seeking_finds(decoder, &last_heard);
    return CE_OK;
}

/* A file that is being loaded. */
typedef struct sound_file {
    const uint8_t *data;
    size_t size;
    bool is_damaged;
} sound_file;

static ce_result decode(ce_sound *sound, sound_file *file, const ce_sound_desc *desc, bool stream) {
    cei_decoder decoder;
    CE_TRY(cei_decoder_open(&decoder, file->data, file->size));
    const ce_result result = read_all(sound, &decoder, stream);
    file->is_damaged = decoder.has_gap;
    cei_decoder_close(&decoder);
    CE_TRY(result);
    return finish(&sound->info, desc);
}

static ce_result fill_from_file(ce_sound *sound, sound_file *file, const ce_sound_desc *desc) {
    if (file->size > CE_SOUND_FILE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has more than %d bytes", CE_SOUND_FILE_LIMIT);
    if (desc->stream) {
        CE_TRY(decode(sound, file, desc, true));
        /* A stream seeks at each turn of its loop, which is too slow for a very short one. */
        if (sound->info.loop_end - sound->info.loop_start >= sound->info.rate / 4) {
            sound->file = ce_resize(&sound->allocator, NULL, file->size);
            if (!sound->file) return CE_ERROR_MEMORY;
            memcpy(sound->file, file->data, file->size);
            sound->file_size = file->size;
            return CE_OK;
        }
    }
    CE_TRY(decode(sound, file, desc, false));
    int16_t *fitted =
        ce_resize(&sound->allocator, sound->samples.items, sound->samples.count * sizeof *fitted);
    if (!fitted) return CE_ERROR_MEMORY;
    sound->samples.items = fitted;
    sound->samples.capacity = sound->samples.count;
    return CE_OK;
}

static ce_result fill_from_samples(ce_sound *sound, const ce_samples *samples,
                                   const ce_sound_desc *desc) {
    ce_sound_info *info = &sound->info;
    info->channels = samples->channels ? samples->channels : 1;
    info->rate = samples->rate ? samples->rate : 48000;
    CE_TRY(cei_sound_check_format(info, CE_ERROR_ARGUMENT));
    CE_TRY(check_length(samples->frame_count, info->channels, false));
    if (!samples->frame_count) return ce_fail(CE_ERROR_ARGUMENT, "it has no samples");
    info->frame_count = (int64_t)samples->frame_count;
    CE_TRY(finish(info, desc));

    const size_t count = samples->frame_count * (size_t)info->channels;
    sound->samples.items = ce_resize(&sound->allocator, NULL, count * sizeof(int16_t));
    if (!sound->samples.items) return CE_ERROR_MEMORY;
    sound->samples.count = sound->samples.capacity = count;
    cei_quantize_samples(samples->data, sound->samples.items, count);
    return CE_OK;
}

static void release_left_over(void *sound) {
    cei_sound_let_go(sound);
}

static ce_sound *allocate(ce_context *context) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_sound *sound = ce_allocate(allocator, sizeof *sound);
    if (!sound) return NULL;
    atomic_init(&sound->references, 1);
    sound->allocator = *allocator;
    ce_cleanup_add(context, &sound->cleanup, release_left_over, sound);
    return sound;
}

static ce_result hand_over(ce_result result, const char *label, ce_sound *made, ce_sound **sound) {
    if (result != CE_OK) {
        ce_sound_release(made);
        return ce_fail(result, "%s: %s", label, ce_error_message());
    }
    *sound = made;
    return CE_OK;
}

/* It fails only in a strict context. */
static ce_result report_damage(ce_context *context, const char *label, const ce_sound *sound) {
    return ce_report_problem(
        context, ce_fail(CE_ERROR_FORMAT,
                         "%s: the file is damaged or cut short, and %.2f seconds of it are left",
                         label, sound->info.seconds));
}

static const ce_sound_desc default_desc;

ce_result ce_sound_decode(ce_context *context, const char *label, const void *data, size_t size,
                          const ce_sound_desc *desc, ce_sound **sound) {
    CEI_REQUIRE(sound);
    *sound = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(data);
    ce_sound *made = allocate(context);
    if (!made) return CE_ERROR_MEMORY;
    if (!label) label = "a sound";
    sound_file file = {data, size, false};
    const ce_result result = fill_from_file(made, &file, desc ? desc : &default_desc);
    if (result == CE_OK && file.is_damaged && report_damage(context, label, made) != CE_OK) {
        ce_sound_release(made);
        return CE_ERROR_FORMAT;
    }
    return hand_over(result, label, made, sound);
}

ce_result ce_sound_load(ce_context *context, const char *path, const ce_sound_desc *desc,
                        ce_sound **sound) {
    CEI_REQUIRE(sound);
    *sound = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    ce_bytes bytes;
    CE_TRY(ce_asset_read_file(context, path, CE_SOUND_FILE_LIMIT, &bytes));
    const ce_result result = ce_sound_decode(context, path, bytes.data, bytes.size, desc, sound);
    ce_bytes_free(&bytes);
    return result;
}

ce_result ce_sound_create(ce_context *context, const ce_samples *samples, const ce_sound_desc *desc,
                          ce_sound **sound) {
    CEI_REQUIRE(sound);
    *sound = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(samples);
    CEI_REQUIRE(samples->data);
    ce_sound *made = allocate(context);
    if (!made) return CE_ERROR_MEMORY;
    const ce_result result = fill_from_samples(made, samples, desc ? desc : &default_desc);
    return hand_over(result, __func__, made, sound);
}

ce_sound *cei_sound_retain(const ce_sound *sound) {
    ce_sound *shared = (ce_sound *)sound;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void ce_sound_release(ce_sound *sound) {
    if (sound) ce_cleanup_remove(&sound->cleanup);
    cei_sound_let_go(sound);
}

void cei_sound_let_go(ce_sound *sound) {
    if (!sound || atomic_fetch_sub(&sound->references, 1) > 1) return;
    ce_free(&sound->allocator, sound->samples.items);
    ce_free(&sound->allocator, sound->file);
    ce_free(&sound->allocator, sound->queue);
    ce_free(&sound->allocator, sound);
}

ce_sound_info ce_sound_get_info(const ce_sound *sound) {
    return sound ? sound->info : (ce_sound_info){0};
}
