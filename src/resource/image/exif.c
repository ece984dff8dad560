#include "resource/image/exif.h"

enum {
    HEADER_SIZE = 8,
    ENTRY_SIZE = 12,
    ORIENTATION_TAG = 0x0112,
    TYPE_LONG = 4
};

static const cei_orientation orientations[] = {
    [2] = {.mirror_x = true},
    [3] = {.mirror_x = true, .mirror_y = true},
    [4] = {.mirror_y = true},
    [5] = {.transpose = true},
    [6] = {.mirror_y = true, .transpose = true},
    [7] = {.mirror_x = true, .mirror_y = true, .transpose = true},
    [8] = {.mirror_x = true, .transpose = true},
};

cei_orientation cei_exif_orientation(cei_span exif) {
    const cei_orientation as_stored = {0};
    const bool big = cei_span_starts_with(exif, "MM\0*", 4);
    if (exif.size < HEADER_SIZE || (!big && !cei_span_starts_with(exif, "II*\0", 4)))
        return as_stored;
    uint32_t (*const read16)(const uint8_t *) = big ? cei_read_big16 : cei_read_little16;
    uint32_t (*const read32)(const uint8_t *) = big ? cei_read_big32 : cei_read_little32;

    const cei_span directory = cei_span_after(exif, read32(exif.data + 4));
    if (directory.size < 2) return as_stored;
    cei_span entry = cei_span_after(directory, 2);
    for (uint32_t left = read16(directory.data); left > 0 && entry.size >= ENTRY_SIZE; left--) {
        if (read16(entry.data) == ORIENTATION_TAG) {
            const bool wide = read16(entry.data + 2) == TYPE_LONG;
            const uint32_t value = wide ? read32(entry.data + 8) : read16(entry.data + 8);
            return value < CE_COUNT_OF(orientations) ? orientations[value] : as_stored;
        }
        entry = cei_span_after(entry, ENTRY_SIZE);
    }
    return as_stored;
}
