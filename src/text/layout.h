/* Text that is laid out. Lengths are in ems of its style, and y points down. */
#ifndef CEI_TEXT_LAYOUT_H
#define CEI_TEXT_LAYOUT_H

#include <ce/math.h>

#include "text/face.h"

/* What glyphs in a row share. */
typedef struct cei_look {
    cei_face *face;
    float scale;
    ce_color color;
    bool has_color;
} cei_look;

typedef struct cei_glyph {
    uint32_t id;      /* Zero is the font's picture of a missing glyph. */
    uint32_t cluster; /* Where the graphemes that it shows start in the UTF-8. */
    uint32_t look;
    float x;        /* The pen, from its line's `left`. */
    ce_vec2 offset; /* From the pen on the baseline. */
} cei_glyph;

/* The room of one grapheme. */
typedef struct cei_cell {
    uint32_t start, end;
    float left, right; /* From its line's `left`. */
    bool right_to_left;
} cei_cell;

typedef struct cei_line {
    double top;
    float height, ascent;
    float left, width; /* Without the trailing spaces, */
    float hang;        /* which take this much more. */
    uint32_t start, end;
    uint32_t shown_end; /* Before its line end, or before the text that is hidden. */
    uint32_t first_glyph, glyph_count;
    uint32_t first_cell, cell_count;
    bool right_to_left;
} cei_line;

/* What starts or ends at a byte. */
enum {
    CEI_STOP_GRAPHEME = 1 << 0,
    CEI_STOP_BREAK = 1 << 1, /* A line may start. Only known if the text has a width. */
    CEI_STOP_WORD_START = 1 << 2,
    CEI_STOP_WORD_END = 1 << 3
};

/* A view. Glyphs and cells go line after line, each from left to right. Only retained text has
 * cells and stops. */
typedef struct cei_layout {
    ce_vec2 size;
    float largest_scale;
    bool truncated;
    size_t line_count, look_count, glyph_count, cell_count;
    size_t stop_count; /* One for each byte, and one for the end. */
    const cei_line *lines;
    const cei_look *looks;
    const cei_glyph *glyphs;
    const cei_cell *cells;
    const uint8_t *stops;
} cei_layout;

/* A packed layout is one block, which may be moved. It is aligned as a cei_layout. */
size_t cei_layout_packed_size(const cei_layout *layout);
void cei_layout_pack(const cei_layout *layout, void *packed);
cei_layout cei_layout_unpack(const void *packed);

/* The line nearest to a height. */
const cei_line *cei_layout_line_at(const cei_layout *layout, double y);

#endif
