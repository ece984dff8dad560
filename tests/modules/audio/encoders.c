#include "encoders.h"

#include <ce/memory.h>

#include <vorbis/vorbisenc.h>

static size_t room_for(size_t size) {
    size_t room = 64;
    while (room < size) room *= 2;
    return room;
}

/* For a file that only this and append() have added to, whose room is therefore known. */
static void put(ce_bytes *file, const void *data, size_t size) {
    if (!file->data || file->size + size > room_for(file->size))
        file->data = ce_resize(NULL, file->data, room_for(file->size + size));
    assert_non_null(file->data);
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

void append(ce_bytes *file, const void *data, size_t size) {
    file->data = ce_resize(NULL, file->data, room_for(file->size));
    put(file, data, size);
}

static void put_little(ce_bytes *file, int64_t value, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++) bytes[i] = (uint8_t)((uint64_t)value >> 8 * i);
    put(file, bytes, (size_t)size);
}

static void put_big(ce_bytes *file, int64_t value, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++) bytes[size - 1 - i] = (uint8_t)((uint64_t)value >> 8 * i);
    put(file, bytes, (size_t)size);
}

static int64_t whole_sample(tone t, int frame, int channel, int size) {
    return llround(ldexp(tone_at(t, frame, channel), 8 * size - 1));
}

static void set_riff_size(ce_bytes *file) {
    for (int i = 0; i < 4; i++) file->data[4 + i] = (uint8_t)((file->size - 8) >> 8 * i);
}

static ce_bytes encode_wav(tone t, int64_t channels, int size) {
    const bool is_float = size == 4, is_extensible = size == 3;
    ce_bytes file = {0};
    put(&file, "RIFF....WAVEfmt ", 16);
    put_little(&file, is_extensible ? 40 : 16, 4);
    put_little(&file, is_extensible ? 0xfffe : is_float ? 3 : 1, 2);
    put_little(&file, channels, 2);
    put_little(&file, t.rate, 4);
    put_little(&file, t.rate * channels * size, 4);
    put_little(&file, channels * size, 2);
    put_little(&file, INT64_C(8) * size, 2);
    if (is_extensible) {
        put(&file, "\x16\0\x18\0\0\0\0\0", 8);
        put(&file, "\1\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 16); /* The GUID of PCM. */
    }
    put(&file, "data", 4);
    put_little(&file, t.frames * channels * size, 4);
    for (int frame = 0; frame < t.frames; frame++) {
        for (int channel = 0; channel < channels; channel++) {
            if (is_float)
                put(&file, &(float){tone_at(t, frame, channel)}, 4);
            else
                put_little(&file, whole_sample(t, frame, channel, size) + (size == 1 ? 128 : 0),
                           size);
        }
    }
    set_riff_size(&file);
    return file;
}

void add_sampler_loop(ce_bytes *file, uint32_t start, uint32_t end) {
    const uint32_t words[16] = {[0] = 60, [8] = 1, [12] = start, [13] = end - 1};
    append(file, "smpl", 4);
    for (size_t i = 0; i < CE_COUNT_OF(words); i++) put_little(file, words[i], 4);
    set_riff_size(file);
}

/* Adds the CRC of the bytes from `start` on. */
static void put_checksum(ce_bytes *file, size_t start, int size, uint32_t polynomial) {
    uint32_t sum = 0;
    for (size_t i = start; i < file->size; i++) {
        sum ^= (uint32_t)file->data[i] << (8 * size - 8);
        for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> (8 * size - 1) & 1) * polynomial;
    }
    put_big(file, sum, size);
}

/* With every subframe verbatim. */
static ce_bytes encode_flac(tone t, int64_t channels, int size) {
    enum {
        BLOCK = 2048
    };
    assert_true(t.frames <= 128 * BLOCK); /* So that a block's number takes one byte. */
    ce_bytes file = {0};
    put(&file, "fLaC\x80\0\0\x22", 8);
    put_big(&file, BLOCK << 16 | BLOCK, 4);
    put_big(&file, 0, 6);
    put_big(&file,
            (int64_t)t.rate << 44 | (channels - 1) << 41 | (INT64_C(8) * size - 1) << 36 | t.frames,
            8);
    put(&file, (uint8_t[16]){0}, 16);
    for (int first = 0; first < t.frames; first += BLOCK) {
        const int count = t.frames - first < BLOCK ? t.frames - first : BLOCK;
        const size_t start = file.size;
        put(&file, "\xff\xf8\x70", 3);
        put_big(&file, (channels - 1) << 4 | (size == 2 ? 8 : 12), 1);
        put_big(&file, first / BLOCK, 1);
        put_big(&file, count - 1, 2);
        put_checksum(&file, start, 1, 0x07);
        for (int channel = 0; channel < channels; channel++) {
            put_big(&file, 2, 1);
            for (int i = 0; i < count; i++)
                put_big(&file, whole_sample(t, first + i, channel, size), size);
        }
        put_checksum(&file, start, 2, 0x8005);
    }
    return file;
}

static void put_pages(ce_bytes *file, ogg_stream_state *stream) {
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        put(file, page.header, (size_t)page.header_len);
        put(file, page.body, (size_t)page.body_len);
    }
}

ce_bytes encode_commented(tone t, const char *const *comments) {
    const int channels = t.right_hertz ? 2 : 1;
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    vorbis_info_init(&info);
    assert_int_equal(vorbis_encode_init_vbr(&info, channels, t.rate, 0.4f), 0);
    vorbis_comment_init(&comment);
    for (; comments && *comments; comments++) vorbis_comment_add(&comment, *comments);
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    ogg_stream_init(&stream, t.frames);

    ce_bytes file = {0};
    ogg_packet packets[3];
    vorbis_analysis_headerout(&state, &comment, &packets[0], &packets[1], &packets[2]);
    for (int i = 0; i < 3; i++) ogg_stream_packetin(&stream, &packets[i]);
    put_pages(&file, &stream);
    for (int first = 0, count = 1; count; first += count) {
        count = t.frames - first < 4096 ? t.frames - first : 4096;
        float **planes = vorbis_analysis_buffer(&state, count);
        for (int channel = 0; channel < channels; channel++)
            for (int i = 0; i < count; i++) planes[channel][i] = tone_at(t, first + i, channel);
        vorbis_analysis_wrote(&state, count);
        while (vorbis_analysis_blockout(&state, &block) == 1) {
            vorbis_analysis(&block, packets);
            ogg_stream_packetin(&stream, packets);
        }
        put_pages(&file, &stream);
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_comment_clear(&comment);
    vorbis_info_clear(&info);
    return file;
}

static ce_bytes read_made_file(tone t, encoding format) {
    static const char *const endings[] = {[MP3] = "mp3",
                                          [FLAC_PACKED] = "flac",
                                          [AIFF] = "aiff",
                                          [WAV_IMA_ADPCM] = "ima-adpcm.wav",
                                          [WAV_MS_ADPCM] = "ms-adpcm.wav",
                                          [WAV_MU_LAW] = "mu-law.wav"};
    ce_path path;
    snprintf(path.text, sizeof path.text, "%s/%d_%d_%d_%d.%s", SOUND_FILES, (int)t.hertz,
             (int)t.right_hertz, t.frames, t.rate, endings[format]);
    ce_bytes file;
    assert_ok(ce_file_read(NULL, path.text, 1 << 20, &file));
    return file;
}

ce_bytes encode(tone t, encoding format) {
    static const int sample_sizes[] = {[WAV] = 2,       [WAV_8_BIT] = 1, [WAV_24_BIT] = 3,
                                       [WAV_FLOAT] = 4, [FLAC] = 2,      [FLAC_24_BIT] = 3};
    const int channels = t.right_hertz ? 2 : 1;
    if (!t.rate) t.rate = RATE;
    if (format < FLAC) return encode_wav(t, channels, sample_sizes[format]);
    if (format < VORBIS) return encode_flac(t, channels, sample_sizes[format]);
    return format == VORBIS ? encode_commented(t, NULL) : read_made_file(t, format);
}

ce_sound *decode(ce_bytes file, ce_sound_desc desc) {
    ce_sound *sound;
    assert_ok(ce_sound_decode(rig.context, "tone", file.data, file.size, &desc, &sound));
    return keep(sound);
}
