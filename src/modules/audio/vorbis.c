/* Ogg Vorbis, through libvorbisfile. */
#include "decoder.h"

#include <ce/memory.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <string.h>

typedef struct vorbis {
    OggVorbis_File file;
    const uint8_t *data;
    int64_t size, offset;
} vorbis;

static size_t read_bytes(void *to, size_t item_size, size_t count, void *self) {
    vorbis *v = self;
    const size_t left = (size_t)(v->size - v->offset) / item_size;
    if (count > left) count = left;
    memcpy(to, v->data + v->offset, count * item_size);
    v->offset += (int64_t)(count * item_size);
    return count;
}

static int seek_bytes(void *self, ogg_int64_t offset, int whence) {
    vorbis *v = self;
    const int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? v->offset : v->size;
    if (offset < -base || offset > v->size - base) return -1;
    v->offset = base + offset;
    return 0;
}

static long tell_offset(void *self) {
    return (long)((const vorbis *)self)->offset;
}

/* The length counts only the pages that are there, so a cut shows only in the last of them. */
static bool is_cut_short(const cei_decoder *decoder) {
    enum {
        FLAGS = 5,
        SEGMENT_COUNT = 26,
        HEADER_SIZE = 27,
        END_OF_STREAM = 4
    };
    size_t at = 0;
    bool has_ended = false;
    while (cei_decoder_has(decoder, at, "OggS")) {
        const uint8_t *page = decoder->data + at;
        const size_t left = decoder->size - at;
        if (left < HEADER_SIZE || left - HEADER_SIZE < page[SEGMENT_COUNT]) return true;
        has_ended = page[FLAGS] & END_OF_STREAM;
        at += HEADER_SIZE + (size_t)page[SEGMENT_COUNT];
        for (int i = 0; i < page[SEGMENT_COUNT]; i++) at += page[HEADER_SIZE + i];
    }
    return !has_ended || at > decoder->size;
}

static ce_result open_vorbis(cei_decoder *decoder) {
    if (!cei_decoder_has(decoder, 0, "OggS")) return CE_ERROR_FORMAT;
    vorbis *v = decoder->state = ce_allocate(NULL, sizeof *v);
    if (!v) return CE_ERROR_MEMORY;
    v->data = decoder->data;
    v->size = (int64_t)decoder->size;
    const ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_offset};
    if (ov_open_callbacks(v, &v->file, NULL, 0, callbacks) != 0) {
        ce_free(NULL, v);
        return CE_ERROR_FORMAT;
    }
    const vorbis_info *header = ov_info(&v->file, 0);
    const int64_t length = ov_pcm_total(&v->file, -1);
    decoder->info = (ce_sound_info){.channels = header->channels,
                                    .rate = (int)header->rate,
                                    .frame_count = length > 0 ? length : 0};
    decoder->has_gap = is_cut_short(decoder);
    return CE_OK;
}

static void close_vorbis(cei_decoder *decoder) {
    vorbis *v = decoder->state;
    ov_clear(&v->file);
    ce_free(NULL, v);
}

static int read_vorbis(cei_decoder *decoder, int16_t *samples, int frame_count) {
    vorbis *v = decoder->state;
    float **planes;
    long got;
    while ((got = ov_read_float(&v->file, &planes, frame_count, NULL)) == OV_HOLE)
        decoder->has_gap = true;
    if (got <= 0) return 0;
    /* Files that were joined end to end play on for as long as they are alike. */
    const vorbis_info *part = ov_info(&v->file, -1);
    const int channels = decoder->info.channels;
    if (part->channels != channels || part->rate != decoder->info.rate) return 0;

    float block[2 * CEI_DECODER_BLOCK];
    for (int channel = 0; channel < channels; channel++)
        for (long i = 0; i < got; i++) block[i * channels + channel] = planes[channel][i];
    cei_quantize_samples(block, samples, (size_t)got * (size_t)channels);
    return (int)got;
}

static bool seek_vorbis(cei_decoder *decoder, int64_t frame) {
    return ov_pcm_seek(&((vorbis *)decoder->state)->file, frame) == 0;
}

const cei_sound_format cei_vorbis_format = {open_vorbis, close_vorbis, read_vorbis, seek_vorbis};
