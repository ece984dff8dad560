#include "metadata.h"

#include <string.h>

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

/* As much of that stretch as there is. */
static bytes part(bytes whole, uint64_t at, uint64_t size) {
    if (at > whole.size) at = whole.size;
    return (bytes){whole.data + at, (size_t)(size < whole.size - at ? size : whole.size - at)};
}

static bytes after(bytes whole, uint64_t at) {
    return part(whole, at, UINT64_MAX);
}

static bool starts_with(bytes b, const char *text) {
    return b.size >= strlen(text) && memcmp(b.data, text, strlen(text)) == 0;
}

/* What lies outside reads as zero. */
static uint32_t number(bytes b, uint64_t at, size_t size, bool big_endian) {
    b = part(b, at, size);
    uint32_t value = 0;
    for (size_t i = 0; b.size == size && i < size; i++)
        value = value << 8 | b.data[big_endian ? i : size - 1 - i];
    return value;
}

const uint8_t *cei_find_chunk(const cei_decoder *decoder, const char *name, size_t least,
                              size_t *size) {
    const bytes file = {decoder->data, decoder->size};
    const bool wide = starts_with(file, "riff"), rf64 = starts_with(file, "RF64");
    const bool big = starts_with(file, "FORM") || starts_with(file, "RIFX");
    if (!wide && !rf64 && !big && !starts_with(file, "RIFF")) return NULL;
    /* Wave64 has names of 16 bytes that start as WAV's, and sizes that count the header. */
    const uint32_t header = wide ? 24 : 8, alignment = wide ? 8 : 2;
    for (bytes rest = after(file, wide ? 40 : 12); rest.size >= header;) {
        uint64_t length = wide ? number(rest, 16, 4, false) - header : number(rest, 4, 4, big);
        if (rf64 && starts_with(rest, "data")) length = number(file, 28, 4, false);
        if (length > rest.size - header) return NULL;
        if (starts_with(rest, name) && length >= least) {
            if (size) *size = (size_t)length;
            return rest.data + header;
        }
        rest = after(rest, header + (length + alignment - 1) / alignment * alignment);
    }
    return NULL;
}

/* In frames. Zero is not given. */
typedef struct loop {
    int rate;
    int64_t start, end, length;
} loop;

static bytes chunk(const cei_decoder *decoder, const char *name) {
    size_t size = 0;
    const uint8_t *data = cei_find_chunk(decoder, name, 0, &size);
    return (bytes){data ? data : decoder->data, size};
}

/* Only a loop that runs forward counts. */
static void read_sampler(loop *l, bytes smpl, bool big) {
    enum {
        COUNT = 28,
        TYPE = 40,
        FIRST = 44,
        LAST = 48
    };
    if (smpl.size < LAST + 4 || !number(smpl, COUNT, 4, big) || number(smpl, TYPE, 4, big)) return;
    l->start = number(smpl, FIRST, 4, big);
    l->end = (int64_t)number(smpl, LAST, 4, big) + 1;
}

/* AIFF's sustain loop runs between two markers, each an id, a frame and a name. */
static void read_instrument(loop *l, bytes instrument, bytes markers) {
    if (number(instrument, 8, 2, true) != 1) return;
    for (bytes m = after(markers, 2); m.size > 6; m = after(m, 8 + (m.data[6] & ~1u))) {
        const uint32_t id = number(m, 0, 2, true);
        if (id == number(instrument, 10, 2, true)) l->start = number(m, 2, 4, true);
        if (id == number(instrument, 12, 2, true)) l->end = number(m, 2, 4, true);
    }
}

/* A number of frames, or a time such as "1:02.5". Zero if it is neither. */
static int64_t read_position(const char *text, int rate) {
    double minutes = 0, value = 0, unit = 0;
    bool is_time = false;
    for (; *text; text++) {
        if (*text == ':' && unit == 0) {
            minutes = minutes * 60 + value;
            value = 0;
        } else if (*text == '.' && unit == 0) {
            unit = 1;
        } else if (*text < '0' || *text > '9') {
            return 0;
        } else if (unit > 0) {
            unit /= 10;
            value += unit * (*text - '0');
        } else {
            value = value * 10 + (*text - '0');
        }
        is_time |= *text == ':' || *text == '.';
    }
    if (is_time) value = (minutes * 60 + value) * rate;
    return value < 1e15 ? (int64_t)(value + 0.5) : 0;
}

/* "LOOPSTART=1" in any case, also as "loop_start", in UTF-8 or UTF-16 and with or without the
 * equals sign. */
static void read_comment(loop *l, bytes comment) {
    char text[48];
    size_t length = 0;
    for (size_t i = 0; i < comment.size && length + 1 < sizeof text; i++) {
        const uint8_t byte = comment.data[i];
        const bool is_letter = (byte | 32) >= 'a' && (byte | 32) <= 'z';
        if (byte <= ' ' || byte >= 0xFE || byte == '=' || byte == '_') continue;
        if (byte != '-' || length != 4) text[length++] = (char)(is_letter ? byte | 32 : byte);
    }
    text[length] = '\0';
    const char *const names[] = {"loopstart", "loopend", "looplength"};
    int64_t *const values[] = {&l->start, &l->end, &l->length};
    for (size_t i = 0; i < CE_COUNT_OF(names); i++) {
        if (!starts_with((bytes){(const uint8_t *)text, length}, names[i])) continue;
        const int64_t position = read_position(text + strlen(names[i]), l->rate);
        if (position) *values[i] = position;
    }
}

/* The bytes of an Ogg file, or of a FLAC block. A comment with a cover picture spans pages. */
typedef struct stream {
    bytes now, pages;
} stream;

static bool turn_page(stream *s) {
    if (s->pages.size < 27 || !starts_with(s->pages, "OggS")) return false;
    const bytes segments = part(s->pages, 27, s->pages.data[26]);
    size_t size = 0;
    for (size_t i = 0; i < segments.size; i++) size += segments.data[i];
    s->now = part(s->pages, 27 + segments.size, size);
    s->pages = after(s->pages, 27 + segments.size + size);
    return true;
}

/* Passes over `size` bytes, and keeps as many of them as `room` takes. */
static bytes take(stream *s, size_t size, uint8_t *room, size_t room_size) {
    size_t kept = 0;
    while (size > 0 && (s->now.size > 0 || turn_page(s))) {
        const bytes piece = part(s->now, 0, size), wanted = part(piece, 0, room_size - kept);
        memcpy(room + kept, wanted.data, wanted.size);
        kept += wanted.size;
        size -= piece.size;
        s->now = after(s->now, piece.size);
    }
    return (bytes){room, kept};
}

static uint32_t take_number(stream *s) {
    uint8_t room[4];
    return number(take(s, 4, room, sizeof room), 0, 4, false);
}

static void read_vorbis_comments(loop *l, stream s) {
    uint8_t room[64];
    take(&s, take_number(&s), room, 0);
    for (uint32_t left = take_number(&s); left > 0 && (s.now.size > 0 || turn_page(&s)); left--)
        read_comment(l, take(&s, take_number(&s), room, sizeof room));
}

/* The comments start the second page, after the packet's mark or FLAC's header of a block. */
static void read_ogg(loop *l, bytes file) {
    stream s = {.pages = file};
    for (int page = 0; page < 2; page++)
        if (!turn_page(&s)) return;
    s.now = after(s.now, starts_with(s.now, "\3vorbis") ? 7 : 4);
    read_vorbis_comments(l, s);
}

static void read_flac(loop *l, bytes file) {
    enum {
        APPLICATION = 2,
        COMMENTS = 4,
        LAST = 0x80
    };
    for (bytes rest = after(file, 4); rest.size >= 4;) {
        const bytes block = part(rest, 4, number(rest, 1, 3, true));
        const int type = rest.data[0] & ~LAST;
        if (type == COMMENTS) read_vorbis_comments(l, (stream){.now = block});
        /* `flac --keep-foreign-metadata` keeps the chunks of the WAV file. */
        if (type == APPLICATION && starts_with(block, "riffsmpl"))
            read_sampler(l, after(block, 12), false);
        if (rest.data[0] & LAST) return;
        rest = after(rest, 4 + block.size);
    }
}

static uint32_t seven_bit_number(bytes b, size_t at) {
    uint32_t value = 0;
    for (size_t i = 0; i < 4; i++) value = value << 7 | (number(b, at + i, 1, true) & 0x7F);
    return value;
}

/* Converters put comments that ID3 has no frame for in TXXX frames. */
static void read_id3(loop *l, bytes tag) {
    const uint32_t version = number(tag, 3, 1, true);
    if (!starts_with(tag, "ID3") || version < 3) return;
    bytes rest = part(tag, 10, seven_bit_number(tag, 6));
    if (number(tag, 5, 1, true) & 0x40) /* It has an extended header. */
        rest = after(rest, version == 3 ? 4 + number(rest, 0, 4, true) : seven_bit_number(rest, 0));
    while (rest.size > 10 && rest.data[0]) {
        const bytes frame =
            part(rest, 10, version == 3 ? number(rest, 4, 4, true) : seven_bit_number(rest, 4));
        if (starts_with(rest, "TXXX")) read_comment(l, frame);
        rest = after(rest, 10 + frame.size);
    }
}

void cei_read_loop(cei_decoder *decoder, const uint8_t *file) {
    const bytes content = {decoder->data, decoder->size};
    loop l = {.rate = decoder->info.rate > 0 ? decoder->info.rate : 0};
    read_id3(&l, (bytes){file, (size_t)(decoder->data - file)});
    read_id3(&l, chunk(decoder, "id3 "));
    read_id3(&l, chunk(decoder, "ID3 "));
    if (starts_with(content, "OggS")) read_ogg(&l, content);
    if (starts_with(content, "fLaC")) read_flac(&l, content);
    if (l.length) l.end = l.start + l.length;
    read_sampler(&l, chunk(decoder, "smpl"), starts_with(content, "RIFX"));
    read_instrument(&l, chunk(decoder, "INST"), chunk(decoder, "MARK"));
    decoder->info.loop_start = l.start;
    decoder->info.loop_end = l.end;
}
