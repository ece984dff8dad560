/* BMP: reads every version of the header, and restates it as version 4 for stb_image. */
#include "resource/image/bmp_runs.h"
#include "resource/image/formats.h"
#include "resource/image/pixels.h"
#include "resource/image/stb.h"

/* The versions of the header are told apart by their sizes. */
enum header_size {
    FILE_HEADER = 14,
    CORE_HEADER = 12,
    INFO_HEADER = 40,
    V2_HEADER = 52,
    V3_HEADER = 56,
    V4_HEADER = 108,
    V5_HEADER = 124
};

/* Offsets in the file, for INFO_HEADER and later. */
enum field {
    PIXELS_OFFSET_AT = 10,
    HEADER_SIZE_AT = 14,
    WIDTH_AT = 18,
    HEIGHT_AT = 22,
    PLANES_AT = 26,
    BITS_AT = 28,
    COMPRESSION_AT = 30,
    COLOR_COUNT_AT = 46,
    MASKS_AT = 54
};

enum compression {
    PLAIN = 0,
    RUNS_8 = 1,
    RUNS_4 = 2,
    MASKS = 3,
    ALPHA_MASKS = 6
};

typedef struct bmp_file {
    uint32_t header_size, bits, compression, color_count;
    uint32_t masks[4];
    bool top_down;
    cei_span head, body; /* Before the pixels, and from them on. */
} bmp_file;

static bool has_masks(const bmp_file *bmp) {
    return bmp->compression == MASKS || bmp->compression == ALPHA_MASKS;
}

static bool is_known_header(uint32_t size) {
    return size == CORE_HEADER || size == INFO_HEADER || size == V2_HEADER || size == V3_HEADER ||
           size == V4_HEADER || size == V5_HEADER;
}

static bool is_known_encoding(const bmp_file *bmp) {
    const uint32_t bits = bmp->bits;
    if (has_masks(bmp)) return bits == 16 || bits == 24 || bits == 32;
    if (bmp->compression == RUNS_8) return bits == 8;
    if (bmp->compression == RUNS_4) return bits == 4;
    return bmp->compression == PLAIN &&
           (bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32);
}

static ce_result read_fields(const uint8_t *file, bmp_file *bmp, ce_image *image) {
    if (bmp->header_size == CORE_HEADER) {
        const uint8_t *fields = file + WIDTH_AT;
        bmp->bits = cei_read_little16(fields + 6);
        return cei_image_set_size(image, cei_read_little16(fields), cei_read_little16(fields + 2));
    }
    const int64_t width = (int32_t)cei_read_little32(file + WIDTH_AT);
    const int64_t height = (int32_t)cei_read_little32(file + HEIGHT_AT);
    bmp->top_down = height < 0;
    bmp->bits = cei_read_little16(file + BITS_AT);
    bmp->compression = cei_read_little32(file + COMPRESSION_AT);
    bmp->color_count = cei_read_little32(file + COLOR_COUNT_AT);
    return cei_image_set_size(image, width, bmp->top_down ? -height : height);
}

static ce_result read_header(cei_span file, bmp_file *bmp, ce_image *image) {
    if (file.size < HEADER_SIZE_AT + 4) return cei_image_fail_truncated("BMP");
    bmp->header_size = cei_read_little32(file.data + HEADER_SIZE_AT);
    if (!is_known_header(bmp->header_size))
        return ce_fail(CE_ERROR_FORMAT, "a BMP header of %u bytes is not supported",
                       bmp->header_size);
    if (file.size < FILE_HEADER + bmp->header_size) return cei_image_fail_truncated("BMP");
    CE_TRY(read_fields(file.data, bmp, image));
    if (!is_known_encoding(bmp))
        return ce_fail(CE_ERROR_FORMAT, "BMP with %u bits and compression %u is not supported",
                       bmp->bits, bmp->compression);

    const size_t offset = cei_read_little32(file.data + PIXELS_OFFSET_AT);
    if (offset > file.size) return cei_image_fail_truncated("BMP");
    if (offset < FILE_HEADER + bmp->header_size)
        return cei_image_fail_damaged("BMP", "its pixels start within its header");
    bmp->head = (cei_span){file.data, offset};
    bmp->body = cei_span_after(file, offset);
    return CE_OK;
}

/* stb_image reads a channel of up to eight adjacent bits. */
static bool is_readable_mask(uint32_t mask, uint32_t bits) {
    if (mask == 0 || (uint64_t)mask >> bits != 0) return false;
    while (mask % 2 == 0) mask /= 2;
    return mask <= 0xFF && (mask & (mask + 1)) == 0;
}

static ce_result read_masks(bmp_file *bmp) {
    const bool alpha = bmp->header_size >= V3_HEADER || bmp->compression == ALPHA_MASKS;
    const size_t count = alpha ? 4 : 3;
    if (bmp->head.size < MASKS_AT + 4 * count)
        return cei_image_fail_damaged("BMP", "it has no colour masks");
    for (size_t i = 0; i < count; i++)
        bmp->masks[i] = cei_read_little32(bmp->head.data + MASKS_AT + 4 * i);

    /* Some writers spell out the one layout that 24 bits can have. */
    if (bmp->bits == 24 && bmp->masks[0] == 0xFF0000 && bmp->masks[1] == 0xFF00 &&
        bmp->masks[2] == 0xFF) {
        bmp->compression = PLAIN;
        return CE_OK;
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 3 && bmp->masks[i] == 0) continue;
        if (bmp->bits == 24 || !is_readable_mask(bmp->masks[i], bmp->bits))
            return ce_fail(CE_ERROR_FORMAT, "the BMP colour mask 0x%X is not supported",
                           bmp->masks[i]);
    }
    return CE_OK;
}

static void read_palette(const bmp_file *bmp, cei_palette *palette) {
    const size_t entry_size = bmp->header_size == CORE_HEADER ? 3 : 4;
    const cei_span entries = cei_span_after(bmp->head, FILE_HEADER + bmp->header_size);
    size_t count = (size_t)1 << bmp->bits;
    if (bmp->color_count > 0 && bmp->color_count < count) count = bmp->color_count;
    if (entries.size / entry_size < count) count = entries.size / entry_size;
    palette->count = count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = entries.data + i * entry_size;
        memcpy(palette->colors[i], (uint8_t[]){entry[2], entry[1], entry[0], 255}, 4);
    }
}

static ce_result decode_rows(const bmp_file *bmp, ce_image *image) {
    const size_t stride = ((size_t)image->width * bmp->bits + 31) / 32 * 4;
    if (bmp->body.size < stride * (size_t)image->height) return cei_image_fail_truncated("BMP");

    uint8_t head[FILE_HEADER + V4_HEADER + 4 * 256] = {'B', 'M', [PLANES_AT] = 1};
    size_t size = FILE_HEADER + V4_HEADER;
    for (uint32_t index = 0; bmp->bits <= 8 && index >> bmp->bits == 0; index++, size += 4)
        memset(head + size, (int)index, 3);
    cei_write_little32(head + PIXELS_OFFSET_AT, (uint32_t)size);
    cei_write_little32(head + HEADER_SIZE_AT, V4_HEADER);
    cei_write_little32(head + WIDTH_AT, (uint32_t)image->width);
    cei_write_little32(head + HEIGHT_AT,
                       (uint32_t)(bmp->top_down ? -image->height : image->height));
    head[BITS_AT] = (uint8_t)bmp->bits;
    if (has_masks(bmp)) {
        head[COMPRESSION_AT] = MASKS;
        for (size_t i = 0; i < 4; i++) cei_write_little32(head + MASKS_AT + 4 * i, bmp->masks[i]);
    }
    return cei_stb_decode("BMP", (cei_span){head, size}, bmp->body, image);
}

ce_result cei_bmp_decode(cei_span file, ce_image *image) {
    bmp_file bmp = {0};
    CE_TRY(read_header(file, &bmp, image));
    if (has_masks(&bmp)) CE_TRY(read_masks(&bmp));
    if (bmp.bits > 8) return decode_rows(&bmp, image);

    if (bmp.compression == PLAIN) {
        CE_TRY(decode_rows(&bmp, image));
    } else {
        CE_TRY(cei_bmp_expand_runs(bmp.body, bmp.bits, image));
        CE_TRY(cei_image_orient(image, (cei_orientation){.mirror_y = bmp.top_down}));
    }
    cei_palette palette;
    read_palette(&bmp, &palette);
    return cei_image_apply_palette(image, &palette, 0);
}
