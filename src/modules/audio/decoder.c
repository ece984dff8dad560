#include "decoder.h"

#include "metadata.h"

#include <math.h>
#include <string.h>

bool cei_decoder_has(const cei_decoder *decoder, size_t at, const char *text) {
    const size_t length = strlen(text);
    return at <= decoder->size && length <= decoder->size - at &&
           memcmp(decoder->data + at, text, length) == 0;
}

/* Tag editors put ID3v2 tags in front of any format, and may leave zeros after them. */
static void skip_tags(cei_decoder *decoder) {
    while (cei_decoder_has(decoder, 0, "ID3") && decoder->size >= 10) {
        const uint8_t *head = decoder->data;
        const bool has_footer = head[5] & 0x10;
        size_t size = 0;
        for (int i = 6; i < 10; i++) size = size << 7 | (head[i] & 0x7fu);
        size += has_footer ? 20 : 10;
        while (size < decoder->size && !head[size]) size++;
        if (size > decoder->size) size = decoder->size;
        decoder->data += size;
        decoder->size -= size;
    }
}

static ce_result explain_refusal(const cei_decoder *decoder) {
    static const struct {
        size_t at;
        const char *mark, *reason;
    } signs[] = {
        {8, "WAVE",
         "the WAV file has a damaged header, or is not PCM, float, ADPCM, A-law or mu-law"},
        {28, "OpusHead", "the Ogg file holds Opus, not Vorbis"},
        {0, "OggS", "the Ogg file has a damaged header, or does not hold Vorbis"},
        {0, "fLaC", "the FLAC file has a damaged header"},
        {0, "version https://git-lfs",
         "it is a Git LFS pointer: run `git lfs pull` to get the sound"}};
    for (size_t i = 0; i < CE_COUNT_OF(signs); i++)
        if (cei_decoder_has(decoder, signs[i].at, signs[i].mark))
            return ce_fail(CE_ERROR_FORMAT, "%s", signs[i].reason);
    return ce_fail(CE_ERROR_FORMAT, "it is not a WAV, Ogg Vorbis, FLAC or MP3 file");
}

ce_result cei_decoder_open(cei_decoder *decoder, const uint8_t *data, size_t size) {
    /* MP3 comes last, because it has no signature and is searched for. */
    static const cei_sound_format *const formats[] = {&cei_wav_format, &cei_vorbis_format,
                                                      &cei_flac_format, &cei_mp3_format};
    *decoder = (cei_decoder){.data = data, .size = size};
    if (!size) return ce_fail(CE_ERROR_FORMAT, "the file is empty");
    skip_tags(decoder);
    for (size_t i = 0; i < CE_COUNT_OF(formats); i++) {
        const ce_result result = formats[i]->open(decoder);
        if (result == CE_OK) {
            decoder->format = formats[i];
            cei_read_loop(decoder, data);
        }
        if (result != CE_ERROR_FORMAT) return result;
    }
    return explain_refusal(decoder);
}

void cei_decoder_close(cei_decoder *decoder) {
    if (decoder->format) decoder->format->close(decoder);
    decoder->format = NULL;
}

int64_t cei_decoder_read(cei_decoder *decoder, int16_t *samples, int64_t frame_count) {
    const int64_t left = decoder->info.frame_count - decoder->frame;
    if (decoder->info.frame_count && frame_count > left) frame_count = left;
    int64_t done = 0;
    while (done < frame_count) {
        const int64_t wanted = frame_count - done;
        const int got =
            decoder->format->read(decoder, samples + done * decoder->info.channels,
                                  wanted < CEI_DECODER_BLOCK ? (int)wanted : CEI_DECODER_BLOCK);
        if (!got) break;
        done += got;
    }
    decoder->frame += done;
    return done;
}

static bool read_up_to(cei_decoder *decoder, int64_t frame) {
    if (frame < decoder->frame) {
        const cei_decoder before = *decoder;
        cei_decoder_close(decoder);
        if (before.format->open(decoder) != CE_OK) return false;
        decoder->format = before.format;
        decoder->info = before.info;
        decoder->frame = 0;
    }
    int16_t skipped[2 * CEI_DECODER_BLOCK];
    while (decoder->frame < frame) {
        const int64_t left = frame - decoder->frame;
        if (!cei_decoder_read(decoder, skipped,
                              left < CEI_DECODER_BLOCK ? left : CEI_DECODER_BLOCK))
            return false;
    }
    return true;
}

bool cei_decoder_seek(cei_decoder *decoder, int64_t frame) {
    if (decoder->seeks_by_reading) return read_up_to(decoder, frame);
    if (frame != decoder->frame && !decoder->format->seek(decoder, frame)) return false;
    decoder->frame = frame;
    return true;
}

void cei_quantize_samples(const float *from, int16_t *to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float scaled = isnan(from[i]) ? 0 : from[i] * 32768;
        const float clipped = scaled > 32767 ? 32767 : scaled < -32768 ? -32768 : scaled;
        to[i] = (int16_t)(clipped + copysignf(0.5f, clipped));
    }
}
