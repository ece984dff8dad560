#include "container.h"

#include <string.h>

typedef struct file {
    const uint8_t *data;
    size_t size;
} file;

static bool has(file f, size_t at, const char *text) {
    const size_t length = strlen(text);
    return at <= f.size && length <= f.size - at && memcmp(f.data + at, text, length) == 0;
}

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static ce_result cut_short(const cei_container *container) {
    return ce_fail(CE_ERROR_FORMAT, "the %s file is cut short", container->format);
}

static ce_result damaged(const cei_container *container, size_t at) {
    return ce_fail(CE_ERROR_FORMAT, "the %s file is damaged near byte %zu", container->format, at);
}

static ce_result check_wav(file f, cei_container *container) {
    /* A program that writes to a pipe cannot go back, and leaves a size of about 2 or 4 GiB. */
    const uint32_t unknown_size = 0x7fff0000;
    for (size_t at = container->start + 12; at + 8 <= f.size;) {
        const size_t size = little_endian(f.data + at + 4), left = f.size - at - 8;
        if (has(f, at, "data") && (size <= left || size >= unknown_size)) return CE_OK;
        if (size > left) break;
        at += 8 + size + size % 2;
    }
    return cut_short(container);
}

enum {
    OGG_FLAGS = 5,
    OGG_CHECKSUM = 22,
    OGG_SEGMENTS = 26,
    OGG_HEAD = 27,
    OGG_LAST_PAGE = 4
};

/* Ogg's CRC runs the other way round from zlib's. */
static void fill_checksum_table(uint32_t table[256]) {
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i << 24;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] << 1 ^ (table[i] >> 31) * 0x04c11db7;
    }
}

static bool page_is_intact(const uint32_t table[256], const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        const bool is_checksum = i >= OGG_CHECKSUM && i < OGG_CHECKSUM + 4;
        sum = sum << 8 ^ table[sum >> 24 ^ (is_checksum ? 0 : page[i])];
    }
    return sum == little_endian(page + OGG_CHECKSUM);
}

static ce_result check_ogg(file f, cei_container *container) {
    uint32_t table[256];
    fill_checksum_table(table);
    size_t at = container->start;
    for (bool last = false; !last;) {
        const uint8_t *page = f.data + at;
        const size_t left = f.size - at;
        if (left < OGG_HEAD || left - OGG_HEAD < page[OGG_SEGMENTS]) return cut_short(container);
        if (!has(f, at, "OggS")) return damaged(container, at);
        size_t size = OGG_HEAD + (size_t)page[OGG_SEGMENTS];
        for (size_t i = 0; i < page[OGG_SEGMENTS]; i++) size += page[OGG_HEAD + i];
        if (size > left) return cut_short(container);
        if (!page_is_intact(table, page, size)) return damaged(container, at);
        last = page[OGG_FLAGS] & OGG_LAST_PAGE;
        at += size;
    }
    if (has(f, at, "OggS"))
        return ce_fail(CE_ERROR_FORMAT, "the Ogg file holds several streams, not one");
    container->end = at;
    return CE_OK;
}

/* What MP3 calls a frame. */
typedef struct packet {
    size_t size; /* Zero if there is none. */
    int frames, rate;
    size_t side_size; /* Of what lies between its head and its content. */
} packet;

static packet read_packet(file f, size_t at) {
    static const int rates[] = {44100, 48000, 32000, 0};
    static const int kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}};
    if (f.size - at < 4) return (packet){0};
    const uint8_t *head = f.data + at;
    const int version = head[1] >> 3 & 3; /* 3 is MPEG 1, 2 is MPEG 2, and 0 is MPEG 2.5. */
    const bool is_layer_3 = head[0] == 0xff && (head[1] & 0xe6) == 0xe2;
    const bool first = version == 3, mono = head[3] >> 6 == 3;
    const int rate = rates[head[2] >> 2 & 3] >> (version ? 3 - version : 2);
    const int bits = kilobits[first][head[2] >> 4] * 1000, frames = first ? 1152 : 576;
    if (!is_layer_3 || version == 1 || !rate || !bits) return (packet){0};
    const int size = frames / 8 * bits / rate + (head[2] >> 1 & 1);
    return (packet){(size_t)size, frames, rate, first ? (mono ? 17 : 32) : (mono ? 9 : 17)};
}

/* Whether packets go on somewhere from `at`. Three in a row are no chance pattern in a tag. */
static bool packets_resume(file f, size_t at, int rate) {
    for (; at < f.size; at++) {
        int count = 0;
        for (size_t next = at; next < f.size && read_packet(f, next).rate == rate;) {
            next += read_packet(f, next).size;
            if (++count == 3) return true;
        }
    }
    return false;
}

static ce_result check_mp3(file f, cei_container *container) {
    const packet first = read_packet(f, container->start);
    size_t at = container->start, count = 0;
    for (packet p = first; p.rate == first.rate; p = read_packet(f, at)) {
        if (p.size > f.size - at) return cut_short(container);
        at += p.size;
        count++;
    }
    if (packets_resume(f, at, first.rate)) return damaged(container, at);
    container->end = at;

    const size_t content = container->start + 4 + first.side_size;
    if (has(f, content, "Xing") || has(f, content, "Info")) {
        if (at - container->start < 4 + first.side_size + 12) return cut_short(container);
        const uint8_t *n = f.data + content + 8;
        const size_t promised = (size_t)n[0] << 24 | (size_t)n[1] << 16 | (size_t)n[2] << 8 | n[3];
        const bool has_count = n[-1] & 1;
        if (has_count && promised > count) return cut_short(container);
        if (has_count && promised + 1 < count)
            return ce_fail(CE_ERROR_FORMAT, "the MP3 file is longer than its header says");
        if (has_count) return CE_OK;
        count--;
    }
    container->frame_count = (int64_t)count * first.frames;
    const size_t wanted = (count + 2) * (first.size + 1), size = at - container->start;
    container->padding = wanted > size ? wanted - size : 0;
    return CE_OK;
}

/* Where the ID3v2 tags at the start end, with any zeros that a tag editor left after them. */
static size_t skip_tags(file f) {
    size_t at = 0;
    while (has(f, at, "ID3") && f.size - at >= 10) {
        const uint8_t *head = f.data + at;
        size_t size = 0;
        for (int i = 6; i < 10; i++) size = size << 7 | (head[i] & 0x7fu);
        const bool has_footer = head[5] & 0x10;
        at += size + (has_footer ? 20 : 10);
        while (at < f.size && !f.data[at]) at++;
    }
    return at;
}

ce_result cei_container_check(const uint8_t *data, size_t size, cei_container *container) {
    const file f = {data, size};
    const size_t start = skip_tags(f);
    *container = (cei_container){.format = "MP3", .start = start, .end = size};
    if (!size) return ce_fail(CE_ERROR_FORMAT, "the file is empty");
    if (start >= size) return cut_short(container);
    if (has(f, start, "RIFF") && has(f, start + 8, "WAVE")) {
        container->format = "WAV";
        return check_wav(f, container);
    }
    if (has(f, start, "OggS")) {
        container->format = "Ogg";
        return check_ogg(f, container);
    }
    if (has(f, start, "fLaC")) {
        container->format = "FLAC"; /* Its decoder checks all of it. */
        return CE_OK;
    }
    if (read_packet(f, start).size) return check_mp3(f, container);
    return ce_fail(CE_ERROR_FORMAT, "it is not a WAV, Ogg Vorbis, FLAC or MP3 file");
}
