/* WAV, and with it RF64, Wave64 and AIFF, through miniaudio. */
#include "metadata.h"

#define CEI_MINIAUDIO_WAV
#include "static_miniaudio.h"

#include <ce/memory.h>

static bool is_adpcm(const ma_dr_wav *wav) {
    return wav->translatedFormatTag == MA_DR_WAVE_FORMAT_ADPCM ||
           wav->translatedFormatTag == MA_DR_WAVE_FORMAT_DVI_ADPCM;
}

static bool has_known_encoding(const ma_dr_wav *wav) {
    const int tag = wav->translatedFormatTag;
    return tag == MA_DR_WAVE_FORMAT_PCM || tag == MA_DR_WAVE_FORMAT_IEEE_FLOAT ||
           tag == MA_DR_WAVE_FORMAT_ALAW || tag == MA_DR_WAVE_FORMAT_MULAW || is_adpcm(wav);
}

static uint32_t number_at(const cei_decoder *decoder, size_t at) {
    return ma_dr_wav_bytes_to_u32(decoder->data + at);
}

/* A program that writes to a pipe, or crashes, cannot go back to fill in the size of the samples.
 * It leaves about 2 or 4 GiB there, or zero. */
static bool has_length(const cei_decoder *decoder, const ma_dr_wav *wav) {
    if (wav->dataChunkDataSize) return wav->dataChunkDataSize < 0x7f000000;
    return number_at(decoder, 4) > wav->dataChunkDataPos;
}

/* The last block of ADPCM is padded, and a chunk has the true length. miniaudio's own reader of
 * chunks trusts the sizes in them. */
static void drop_padding(cei_decoder *decoder, const ma_dr_wav *wav) {
    const uint8_t *fact = cei_find_chunk(decoder, "fact", 4, NULL);
    const int64_t padding = fact ? decoder->info.frame_count - ma_dr_wav_bytes_to_u32(fact) : 0;
    if (padding > 0 && padding < 2 * (int64_t)wav->fmt.blockAlign)
        decoder->info.frame_count -= padding;
}

/* A block of Microsoft ADPCM starts with a byte for each channel, which picks one of 7 predictors.
 * miniaudio reads past its table at any other value, so the file ends before such a block. */
static void end_at_bad_block(const cei_decoder *decoder, ma_dr_wav *wav) {
    size_t at = (size_t)wav->dataChunkDataPos;
    while (at + wav->channels <= decoder->size && decoder->data[at] < 7 &&
           decoder->data[at + wav->channels - 1] < 7)
        at += wav->fmt.blockAlign;
    if (at < decoder->size) wav->memoryStream.dataSize = at;
}

static void close_wav(cei_decoder *decoder) {
    ma_dr_wav_uninit(decoder->state);
    ce_free(NULL, decoder->state);
}

static ce_result open_wav(cei_decoder *decoder) {
    ma_dr_wav *wav = decoder->state = ce_allocate(NULL, sizeof *wav);
    if (!wav) return CE_ERROR_MEMORY;
    if (!ma_dr_wav_init_memory(wav, decoder->data, decoder->size, NULL) ||
        !has_known_encoding(wav)) {
        close_wav(decoder);
        return CE_ERROR_FORMAT;
    }
    decoder->info = (ce_sound_info){.channels = wav->channels, .rate = (int)wav->sampleRate};
    if (has_length(decoder, wav)) {
        decoder->info.frame_count = (int64_t)(wav->totalPCMFrameCount & INT64_MAX);
    } else if (!is_adpcm(wav)) {
        wav->bytesRemaining = wav->dataChunkDataSize = decoder->size - wav->dataChunkDataPos;
        wav->totalPCMFrameCount = wav->dataChunkDataSize / ma_dr_wav_get_bytes_per_pcm_frame(wav);
    }
    if (wav->translatedFormatTag == MA_DR_WAVE_FORMAT_ADPCM) end_at_bad_block(decoder, wav);
    if (is_adpcm(wav)) drop_padding(decoder, wav);
    return CE_OK;
}

static int read_wav(cei_decoder *decoder, int16_t *samples, int frame_count) {
    ma_dr_wav *wav = decoder->state;
    if (wav->translatedFormatTag != MA_DR_WAVE_FORMAT_IEEE_FLOAT)
        return (int)ma_dr_wav_read_pcm_frames_s16(wav, (ma_uint64)frame_count, samples);
    /* miniaudio's conversion does not expect NaN. */
    float block[2 * CEI_DECODER_BLOCK];
    const size_t got = (size_t)ma_dr_wav_read_pcm_frames_f32(wav, (ma_uint64)frame_count, block);
    cei_quantize_samples(block, samples, got * wav->channels);
    return (int)got;
}

/* From anywhere but the start, miniaudio misses the frame if the data has bytes to spare. */
static bool seek_wav(cei_decoder *decoder, int64_t frame) {
    return ma_dr_wav_seek_to_first_pcm_frame(decoder->state) &&
           ma_dr_wav_seek_to_pcm_frame(decoder->state, (ma_uint64)frame);
}

const cei_sound_format cei_wav_format = {open_wav, close_wav, read_wav, seek_wav};
