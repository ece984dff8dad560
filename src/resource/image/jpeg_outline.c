#include "resource/image/jpeg_outline.h"

#include "resource/image/exif.h"
#include "resource/image/formats.h"

enum marker {
    STUFFING = 0x00,
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    LAST_FRAME = 0xCF,
    FIRST_RESTART = 0xD0,
    LAST_RESTART = 0xD7,
    END = 0xD9,
    SCAN = 0xDA,
    JFIF = 0xE0,
    EXIF = 0xE1,
    FILL = 0xFF
};

enum {
    SEGMENT_FRAME = 4, /* Marker and length. */
    /* A scan of a few bytes can cost a pass over the picture. Encoders write about ten. */
    MOST_SCANS = 100,
    /* Each block of 8x8 pixels takes a bit at the least. */
    MOST_PIXELS_A_BYTE = 8 * 64
};

typedef struct segment_walk {
    cei_span rest;
    cei_jpeg_outline *outline;
    bool progressive, has_exif;
    size_t scans, scan_bytes;
} segment_walk;

/* The number of bytes before the next marker that starts a segment or ends the picture. */
static size_t distance_to_marker(cei_span span) {
    for (size_t at = 0; at + 1 < span.size; at++) {
        if (span.data[at] != FILL) continue;
        const uint8_t code = span.data[at + 1];
        const bool restart = code >= FIRST_RESTART && code <= LAST_RESTART;
        if (code != STUFFING && code != FILL && !restart) return at;
    }
    return span.size;
}

/* Moves `size` bytes to the mended file, and returns where they are there. */
static uint8_t *keep(segment_walk *walk, size_t size) {
    uint8_t *kept = walk->outline->mended + walk->outline->mended_size;
    memcpy(kept, walk->rest.data, size);
    walk->outline->mended_size += size;
    walk->rest = cei_span_after(walk->rest, size);
    return kept;
}

static ce_result read_frame(segment_walk *walk, uint8_t marker, cei_span content, ce_image *image) {
    if (marker > PROGRESSIVE_FRAME)
        return ce_fail(CE_ERROR_FORMAT,
                       "arithmetic, lossless and hierarchical JPEG are not supported");
    if (content.size < 6 || walk->outline->components > 0)
        return cei_image_fail_damaged("JPEG", "its frame header is invalid");
    if (content.data[0] != 8)
        return ce_fail(CE_ERROR_FORMAT, "JPEG with %d bits is not supported", content.data[0]);
    walk->progressive = marker == PROGRESSIVE_FRAME;
    walk->outline->components = content.data[5];
    return cei_image_set_size(image, cei_read_big16(content.data + 3),
                              cei_read_big16(content.data + 1));
}

static ce_result read_scan(segment_walk *walk, uint8_t *header, size_t size) {
    /* Only a progressive scan uses the last three bytes, and some phones leave them zero. */
    if (!walk->progressive && size >= 3) memcpy(header + size - 3, (uint8_t[]){0, 63, 0}, 3);
    if (++walk->scans > MOST_SCANS)
        return ce_fail(CE_ERROR_LIMIT, "it has more than the limit of %d JPEG scans", MOST_SCANS);
    const size_t data_size = distance_to_marker(walk->rest);
    walk->scan_bytes += data_size;
    keep(walk, data_size);
    return CE_OK;
}

static ce_result read_segment(segment_walk *walk, ce_image *image) {
    if (walk->rest.size < SEGMENT_FRAME) return cei_image_fail_truncated("JPEG");
    const uint8_t marker = walk->rest.data[1];
    const size_t size = 2 + (size_t)cei_read_big16(walk->rest.data + 2);
    if (size < SEGMENT_FRAME) return cei_image_fail_damaged("JPEG", "a segment has no length");
    if (size > walk->rest.size) return cei_image_fail_truncated("JPEG");
    uint8_t *kept = keep(walk, size) + SEGMENT_FRAME;
    const cei_span content = {kept, size - SEGMENT_FRAME};

    if (marker == SCAN) return read_scan(walk, kept, content.size);
    if (marker >= BASELINE_FRAME && marker <= LAST_FRAME && marker != HUFFMAN_TABLES)
        return read_frame(walk, marker, content, image);
    if (marker == JFIF && content.size > 5 && cei_span_starts_with(content, "JFIF", 5))
        kept[5] = 1; /* The major version, of which there is one. */
    if (marker == EXIF && !walk->has_exif && cei_span_starts_with(content, "Exif", 5)) {
        walk->has_exif = true;
        walk->outline->orientation = cei_exif_orientation(cei_span_after(content, 6));
    }
    return CE_OK;
}

/* Zeros and fill bytes between segments are padding. Anything else may be a table whose marker is
 * lost, for which libjpeg-turbo would take a default. */
static ce_result skip_padding(segment_walk *walk) {
    const size_t size = distance_to_marker(walk->rest);
    for (size_t i = 0; i < size; i++)
        if (walk->rest.data[i] != 0 && walk->rest.data[i] != FILL)
            return cei_image_fail_damaged("JPEG", "there are stray bytes between its segments");
    walk->rest = cei_span_after(walk->rest, size);
    return CE_OK;
}

ce_result cei_jpeg_read_outline(cei_span file, cei_jpeg_outline *outline, ce_image *image) {
    segment_walk walk = {.rest = file, .outline = outline};
    keep(&walk, 2);
    CE_TRY(skip_padding(&walk));
    while (!cei_span_starts_with(walk.rest, (uint8_t[]){FILL, END}, 2)) {
        CE_TRY(read_segment(&walk, image));
        CE_TRY(skip_padding(&walk));
    }
    keep(&walk, 2);
    if (outline->components == 0 || walk.scans == 0)
        return cei_image_fail_damaged("JPEG", "it has no pixels");
    if (walk.scan_bytes < cei_image_pixel_count(image) / MOST_PIXELS_A_BYTE)
        return cei_image_fail_truncated("JPEG");
    return CE_OK;
}
