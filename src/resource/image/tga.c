/* TGA: stb_image expands the runs; palettes, 16-bit colour and the meaning of alpha are read here.
 */
#include "resource/image/formats.h"
#include "resource/image/pixels.h"
#include "resource/image/stb.h"

enum field {
    LABEL_SIZE_AT = 0,
    HAS_MAP_AT = 1,
    TYPE_AT = 2,
    MAP_FIRST_AT = 3,
    MAP_COUNT_AT = 5,
    MAP_BITS_AT = 7,
    WIDTH_AT = 12,
    HEIGHT_AT = 14,
    BITS_AT = 16,
    FLAGS_AT = 17,
    HEADER_SIZE = 18
};

enum type {
    INDEXED = 1,
    COLOR = 2,
    GREY = 3,
    RUNS = 8 /* Added to one of the others. */
};

enum flag {
    ALPHA_BITS = 0x0F,
    RIGHT_TO_LEFT = 0x10,
    TOP_DOWN = 0x20,
    INTERLEAVED = 0xC0
};

/* What version 2 may say of the alpha channel. */
enum alpha_kind {
    ALPHA_UNSTATED = 0,
    ALPHA_IGNORED = 1,
    ALPHA_OTHER_DATA = 2,
    ALPHA_STRAIGHT = 3,
    ALPHA_PREMULTIPLIED = 4
};

static bool is_color_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static size_t bytes_for(unsigned bits) {
    return (bits + 7) / 8;
}

static int base_type(const uint8_t *header) {
    return header[TYPE_AT] & ~RUNS;
}

bool cei_tga_is_plausible(cei_span file) {
    if (file.size < HEADER_SIZE) return false;
    const uint8_t *header = file.data;
    const unsigned bits = header[BITS_AT];
    if (header[HAS_MAP_AT] > 1) return false;
    if (base_type(header) == COLOR) return is_color_depth(bits);
    if (base_type(header) == INDEXED)
        return header[HAS_MAP_AT] && is_color_depth(header[MAP_BITS_AT]) &&
               (bits == 8 || bits == 16);
    return base_type(header) == GREY && (bits == 8 || bits == 16);
}

static ce_result check_body(const uint8_t *header, cei_span body, size_t pixels) {
    const size_t pixel_size = bytes_for(header[BITS_AT]);
    if (!(header[TYPE_AT] & RUNS))
        return body.size < pixels * pixel_size ? cei_image_fail_truncated("TGA") : CE_OK;
    while (pixels > 0) {
        if (body.size == 0) return cei_image_fail_truncated("TGA");
        const size_t count = 1u + (body.data[0] & 0x7Fu);
        const size_t size = 1 + pixel_size * (body.data[0] & 0x80u ? 1 : count);
        if (size > body.size) return cei_image_fail_truncated("TGA");
        if (count > pixels) return cei_image_fail_damaged("TGA", "a run leaves the picture");
        body = cei_span_after(body, size);
        pixels -= count;
    }
    return CE_OK;
}

/* The top bit of a 16-bit colour is alpha only where the header counts an alpha bit. */
static void unpack_color(const uint8_t *header, const uint8_t *stored, size_t size, uint8_t *rgba) {
    if (size > 2) {
        memcpy(rgba, (uint8_t[]){stored[2], stored[1], stored[0], size == 4 ? stored[3] : 255}, 4);
        return;
    }
    const uint32_t value = cei_read_little16(stored);
    for (int i = 0; i < 3; i++) rgba[i] = (uint8_t)(((value >> (10 - 5 * i) & 31) * 255 + 15) / 31);
    rgba[3] = (header[FLAGS_AT] & ALPHA_BITS) && !(value & 0x8000) ? 0 : 255;
}

/* Turns values of one or two bytes, which stb_image has read as grey and alpha, into colours. */
static ce_result unpack_pixels(const uint8_t *header, const uint8_t *map, ce_image *image) {
    const size_t first = cei_read_little16(header + MAP_FIRST_AT);
    const size_t count = cei_read_little16(header + MAP_COUNT_AT);
    const size_t entry_size = bytes_for(header[MAP_BITS_AT]);
    const uint8_t *end = image->pixels + 4 * cei_image_pixel_count(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        const uint8_t stored[2] = {pixel[0], header[BITS_AT] > 8 ? pixel[3] : 0};
        const size_t index = cei_read_little16(stored);
        if (base_type(header) == COLOR) {
            unpack_color(header, stored, sizeof stored, pixel);
        } else if (index >= first && index - first < count) {
            unpack_color(header, map + (index - first) * entry_size, entry_size, pixel);
        } else {
            return ce_fail(CE_ERROR_FORMAT, "a pixel has a colour that is not in the palette");
        }
    }
    return CE_OK;
}

static ce_result decode_pixels(const uint8_t *header, const uint8_t *map, cei_span body,
                               ce_image *image) {
    const size_t pixel_size = bytes_for(header[BITS_AT]);
    uint8_t head[HEADER_SIZE] = {0};
    head[TYPE_AT] = (uint8_t)((header[TYPE_AT] & RUNS) | (pixel_size > 2 ? COLOR : GREY));
    memcpy(head + WIDTH_AT, header + WIDTH_AT, BITS_AT - WIDTH_AT);
    head[BITS_AT] = (uint8_t)(8 * pixel_size);
    head[FLAGS_AT] = header[FLAGS_AT] & TOP_DOWN;
    CE_TRY(cei_stb_decode("TGA", (cei_span){head, sizeof head}, body, image));
    return pixel_size > 2 || base_type(header) == GREY ? CE_OK : unpack_pixels(header, map, image);
}

static unsigned stated_alpha_kind(cei_span file) {
    static const char signature[] = "TRUEVISION-XFILE.";
    const size_t footer_size = 8 + sizeof signature;
    const size_t extension_size = 495;
    if (file.size < footer_size) return ALPHA_UNSTATED;
    const uint8_t *footer = file.data + file.size - footer_size;
    if (memcmp(footer + 8, signature, sizeof signature) != 0) return ALPHA_UNSTATED;
    const size_t offset = cei_read_little32(footer);
    const cei_span extension = cei_span_after(file, offset);
    if (offset == 0 || extension.size < extension_size) return ALPHA_UNSTATED;
    return extension.data[extension_size - 1];
}

static bool is_invisible(const ce_image *image) {
    const size_t count = cei_image_pixel_count(image);
    for (size_t i = 0; i < count; i++)
        if (image->pixels[4 * i + 3] != 0) return false;
    return true;
}

static void unpremultiply(uint8_t *pixel) {
    const int alpha = pixel[3];
    for (int i = 0; i < 3 && alpha > 0; i++)
        pixel[i] = (uint8_t)(pixel[i] >= alpha ? 255 : (pixel[i] * 255 + alpha / 2) / alpha);
}

/* Writers fill an unused channel with zeros, but they also forget to count a used one in the
 * header. So alpha that nothing vouches for is dropped only if it would hide the whole picture. */
static void settle_alpha(cei_span file, ce_image *image) {
    const unsigned kind = stated_alpha_kind(file);
    const bool vouched = kind != ALPHA_UNSTATED || (file.data[FLAGS_AT] & ALPHA_BITS) > 1;
    const size_t count = cei_image_pixel_count(image);
    if (kind == ALPHA_PREMULTIPLIED) {
        for (size_t i = 0; i < count; i++) unpremultiply(image->pixels + 4 * i);
    } else if (kind == ALPHA_IGNORED || kind == ALPHA_OTHER_DATA ||
               (!vouched && is_invisible(image))) {
        for (size_t i = 0; i < count; i++) image->pixels[4 * i + 3] = 255;
    }
}

ce_result cei_tga_decode(cei_span file, ce_image *image) {
    const uint8_t *header = file.data;
    CE_TRY(cei_image_set_size(image, cei_read_little16(header + WIDTH_AT),
                              cei_read_little16(header + HEIGHT_AT)));
    if (header[FLAGS_AT] & INTERLEAVED)
        return ce_fail(CE_ERROR_FORMAT, "TGA with interleaved rows is not supported");

    const size_t map_count = header[HAS_MAP_AT] ? cei_read_little16(header + MAP_COUNT_AT) : 0;
    const cei_span map = cei_span_after(file, (size_t)HEADER_SIZE + header[LABEL_SIZE_AT]);
    const cei_span body = cei_span_after(map, map_count * bytes_for(header[MAP_BITS_AT]));
    CE_TRY(check_body(header, body, cei_image_pixel_count(image)));
    CE_TRY(decode_pixels(header, map.data, body, image));
    settle_alpha(file, image);
    return cei_image_orient(image, (cei_orientation){.mirror_x = header[FLAGS_AT] & RIGHT_TO_LEFT});
}
