#include "decoder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static sf_count_t smaller(sf_count_t a, sf_count_t b) {
    return a < b ? a : b;
}

static sf_count_t get_size(void *self) {
    return ((const cei_decoder *)self)->padded_size;
}

static sf_count_t get_offset(void *self) {
    return ((const cei_decoder *)self)->offset;
}

static sf_count_t seek_bytes(sf_count_t offset, int whence, void *self) {
    cei_decoder *d = self;
    const int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? d->offset : d->padded_size;
    if (offset < -base || offset > INT64_MAX - base) return -1;
    d->offset = base + offset;
    return d->offset;
}

static sf_count_t read_bytes(void *to, sf_count_t wanted, void *self) {
    cei_decoder *d = self;
    const sf_count_t count = smaller(wanted, d->padded_size - d->offset);
    if (count <= 0) return 0;
    const sf_count_t real = d->offset < d->size ? smaller(count, d->size - d->offset) : 0;
    if (real) memcpy(to, d->data + d->offset, (size_t)real);
    memset((uint8_t *)to + real, 0, (size_t)(count - real));
    d->offset += count;
    return count;
}

ce_result cei_decoder_open(cei_decoder *decoder, const uint8_t *data,
                           const cei_container *container) {
    const int64_t size = (int64_t)(container->end - container->start);
    *decoder = (cei_decoder){.data = data + container->start,
                             .size = size,
                             .padded_size = size + (int64_t)container->padding};
    SF_VIRTUAL_IO io = {get_size, seek_bytes, read_bytes, NULL, get_offset};
    SF_INFO header = {0};
    decoder->file = sf_open_virtual(&io, SFM_READ, &header, decoder);
    /* libsndfile keeps the reason in a global, where another thread's open may replace it. */
    if (!decoder->file)
        return ce_fail(CE_ERROR_FORMAT, "the %s file has a damaged header or an unknown encoding",
                       container->format);

    decoder->format = header.format & SF_FORMAT_TYPEMASK;
    ce_sound_info *info = &decoder->info;
    *info = (ce_sound_info){.channels = header.channels, .rate = header.samplerate};
    if (header.frames != SF_COUNT_MAX) info->frame_count = header.frames;
    if (container->frame_count) info->frame_count = container->frame_count;
    SF_INSTRUMENT sampler = {0};
    if (sf_command(decoder->file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) &&
        sampler.loop_count > 0 && sampler.loops[0].mode == SF_LOOP_FORWARD) {
        info->loop_start = sampler.loops[0].start;
        info->loop_end = sampler.loops[0].end;
    }
    return CE_OK;
}

void cei_decoder_close(cei_decoder *decoder) {
    if (decoder->file) sf_close(decoder->file);
    decoder->file = NULL;
}

void cei_quantize_samples(const float *from, int16_t *to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float scaled = isnan(from[i]) ? 0 : from[i] * 32768;
        const float clipped = scaled > 32767 ? 32767 : scaled < -32768 ? -32768 : scaled;
        to[i] = (int16_t)(clipped + copysignf(0.5f, clipped));
    }
}

/* Asked for integers, libsndfile wraps the peaks of lossy files round, and does not scale floats.
 */
int64_t cei_decoder_read(cei_decoder *decoder, int16_t *samples, int64_t frame_count) {
    float block[4096];
    const int channels = decoder->info.channels;
    int64_t done = 0;
    while (done < frame_count) {
        const int64_t wanted = smaller(frame_count - done, (int)CE_COUNT_OF(block) / channels);
        const int64_t got = sf_readf_float(decoder->file, block, wanted);
        if (got <= 0 || sf_error(decoder->file)) break;
        cei_quantize_samples(block, samples + done * channels, (size_t)(got * channels));
        done += got;
    }
    return done;
}

/* Where to seek to, so that decoding on from there gives the right samples at `frame`. */
static int64_t find_run_up(const cei_decoder *decoder, int64_t frame) {
    /* A packet keeps data in those before it: at the lowest bit rate, in 85 of 576 frames. */
    if (decoder->format == SF_FORMAT_MPEG) return frame - 65536;
    if (decoder->format != SF_FORMAT_OGG) return frame;
    /* libsndfile 1.2.0 misses the mark within the last page, of up to 255 packets of 2048 frames,
     * and when it goes less than two seconds forward. */
    const int64_t at = smaller(frame, decoder->info.frame_count - 524288);
    return at < 2 * (int64_t)decoder->info.rate ? 0 : at;
}

bool cei_decoder_seek(cei_decoder *decoder, int64_t frame) {
    int64_t at = find_run_up(decoder, frame);
    if (at < 0) at = 0;
    if (sf_seek(decoder->file, at, SEEK_SET) != at) return false;
    int16_t skipped[2 * 1024];
    while (at < frame) {
        const int64_t got = cei_decoder_read(decoder, skipped, smaller(frame - at, 1024));
        if (!got) return false;
        at += got;
    }
    return true;
}
