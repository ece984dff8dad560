#include "resource/image/bmp_runs.h"

#include "resource/image/formats.h"
#include "resource/image/pixels.h"

enum {
    END_OF_ROW = 0,
    END_OF_PICTURE = 1,
    MOVE = 2,
    /* A run of 255 pixels takes two bytes. */
    MOST_PIXELS_A_BYTE = 128,
    /* Skipped pixels take no bytes, so without a bound a tiny file could ask for any size. */
    MOST_SKIPPED_PIXELS = 1 << 22
};

typedef struct run_cursor {
    cei_span rest;
    unsigned bits;
    size_t x, y;
} run_cursor;

/* Paints `count` indices from `source`: all from its first byte if `repeat` is set. */
static ce_result paint(run_cursor *cursor, const uint8_t *source, size_t count, bool repeat,
                       ce_image *image) {
    const size_t width = (size_t)image->width;
    const size_t height = (size_t)image->height;
    /* Some writers compress a row together with its padding. */
    const size_t padded_width = (width * cursor->bits + 31) / 32 * 32 / cursor->bits;
    if (cursor->y >= height || cursor->x + count > padded_width)
        return cei_image_fail_damaged("BMP", "a run leaves the picture");
    uint8_t *row = image->pixels + 4 * width * (height - 1 - cursor->y);
    for (size_t i = 0; i < count && cursor->x + i < width; i++) {
        uint8_t index = source[repeat ? 0 : i * cursor->bits / 8];
        if (cursor->bits == 4) index = (uint8_t)(i % 2 ? index & 15 : index >> 4);
        row[4 * (cursor->x + i)] = index;
    }
    cursor->x += count;
    return CE_OK;
}

/* Follows one command other than END_OF_PICTURE, whose first two bytes are there. */
static ce_result follow_command(run_cursor *cursor, ce_image *image) {
    const uint8_t *command = cursor->rest.data;
    const size_t count = command[0];
    const size_t code = command[1];
    size_t size = 2;
    if (count == 0 && code == MOVE) size += 2;
    if (count == 0 && code > MOVE) size += (code * cursor->bits + 15) / 16 * 2;
    if (size > cursor->rest.size) return cei_image_fail_truncated("BMP");
    cursor->rest = cei_span_after(cursor->rest, size);

    if (count > 0) return paint(cursor, command + 1, count, true, image);
    if (code > MOVE) return paint(cursor, command + 2, code, false, image);
    cursor->x = code == END_OF_ROW ? 0 : cursor->x + command[2];
    cursor->y += code == END_OF_ROW ? 1 : command[3];
    return CE_OK;
}

ce_result cei_bmp_expand_runs(cei_span runs, unsigned bits, ce_image *image) {
    const size_t pixels = cei_image_pixel_count(image);
    if (pixels > (uint64_t)runs.size * MOST_PIXELS_A_BYTE + MOST_SKIPPED_PIXELS)
        return cei_image_fail_truncated("BMP");
    CE_TRY(cei_image_allocate(image));
    memset(image->pixels, 0, 4 * pixels);

    run_cursor cursor = {.rest = runs, .bits = bits};
    while (cursor.rest.size >= 2) {
        if (cursor.rest.data[0] == 0 && cursor.rest.data[1] == END_OF_PICTURE) return CE_OK;
        CE_TRY(follow_command(&cursor, image));
    }
    return cei_image_fail_truncated("BMP");
}
