/* Turns UTF-8 into lines of placed glyphs. Lengths are in ems, and y points down. */
#ifndef CEI_TEXT_LAYOUT_H
#define CEI_TEXT_LAYOUT_H

#include <ce/math.h>

#include "text/font.h"
#include "text/paragraph.h"

struct hb_buffer_t;

typedef struct cei_glyph {
    uint32_t id;      /* Zero is the font's picture of a missing glyph. */
    uint32_t cluster; /* Where the characters that it shows start in the UTF-8. */
    ce_vec2 offset;   /* From its line's `start`. */
} cei_glyph;

typedef struct cei_line {
    /* Where reading begins, on the baseline: the box's right edge if it runs right to left. */
    ce_vec2 start;
    uint32_t glyph_count;
    bool right_to_left;
} cei_line;

/* A view of laid out text. */
typedef struct cei_layout {
    ce_vec2 size;
    const cei_line *lines;
    const cei_glyph *glyphs; /* Line after line, each from left to right. */
    uint32_t line_count, glyph_count;
} cei_layout;

/* Working memory, which keeps its capacity from one text to the next. */
typedef struct cei_typesetter {
    const ce_allocator *allocator;
    cei_paragraph paragraph;
    struct hb_buffer_t *buffer;
    CEI_ARRAY(cei_line) lines;
    CEI_ARRAY(cei_glyph) glyphs;
} cei_typesetter;

/* `typesetter` is zeroed, and borrows `allocator`. */
void cei_typesetter_init(cei_typesetter *typesetter, const ce_allocator *allocator);
void cei_typesetter_deinit(cei_typesetter *typesetter);

/* `layout` points into the typesetter, until the next call. */
ce_result cei_typeset(cei_typesetter *typesetter, const cei_font *font, const char *utf8,
                      int32_t length, cei_layout *layout);

#endif
