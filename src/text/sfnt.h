/* The container of TrueType and OpenType fonts. */
#ifndef CEI_TEXT_SFNT_H
#define CEI_TEXT_SFNT_H

#include <ce/result.h>

/* A font file, or a part of one. */
typedef struct cei_sfnt {
    const unsigned char *bytes;
    size_t size;
} cei_sfnt;

/* Big-endian numbers. What lies outside reads as zero. */
static inline uint32_t cei_sfnt_16(cei_sfnt data, size_t offset) {
    if (data.size < 2 || offset > data.size - 2) return 0;
    return (uint32_t)data.bytes[offset] << 8 | data.bytes[offset + 1];
}

static inline uint32_t cei_sfnt_32(cei_sfnt data, size_t offset) {
    return cei_sfnt_16(data, offset) << 16 | cei_sfnt_16(data, offset + 2);
}

/* A table of the font `index`, in a file that has passed the check below. Empty if it has none. */
cei_sfnt cei_sfnt_table(cei_sfnt file, int index, const char *tag);

/* Checks that the file holds a font `index`, and all of its tables. FreeType and HarfBuzz both pass
 * over a table that is cut off, and would draw nothing, or unshaped text, with no error. */
ce_result cei_sfnt_check(cei_sfnt file, int index);

#endif
