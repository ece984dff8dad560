/* One paragraph of text, decoded and cut into runs that can each be shaped in one call. */
#ifndef CEI_TEXT_PARAGRAPH_H
#define CEI_TEXT_PARAGRAPH_H

#include "base/memory.h"

struct UBiDi;

/* Characters of one bidi level and one script, or a single tab. */
typedef struct cei_run {
    int32_t start, end; /* In the paragraph's units. */
    uint32_t script;    /* An hb_script_t. */
    uint8_t level;      /* Odd is right to left. */
} cei_run;

/* Set `allocator` in a zeroed one. Reading another paragraph into it keeps all capacity. */
typedef struct cei_paragraph {
    const ce_allocator *allocator;
    CEI_ARRAY(uint16_t) units;   /* UTF-16, without the line end. */
    CEI_ARRAY(uint32_t) offsets; /* For each unit, where its character starts in the UTF-8. */
    CEI_ARRAY(uint8_t) levels;   /* For each unit. */
    CEI_ARRAY(cei_run) runs;     /* In logical order. */
    bool right_to_left;
    bool has_line_end; /* So another paragraph follows, if only an empty one. */

    struct UBiDi *bidi;
    CEI_ARRAY(uint8_t) run_levels;
    CEI_ARRAY(int32_t) order;
} cei_paragraph;

void cei_paragraph_deinit(cei_paragraph *paragraph);

/* Reads from `*offset` up to and over the next line end, and leaves `*offset` after it. Bad UTF-8
 * and control characters become U+FFFD. */
ce_result cei_paragraph_read(cei_paragraph *paragraph, const char *utf8, int32_t length,
                             int32_t *offset);

/* Orders a line of `count` runs from left to right. `*order` holds their indices, counted from
 * `first`, and is valid until the next call. */
ce_result cei_paragraph_order(cei_paragraph *paragraph, size_t first, size_t count,
                              const int32_t **order);

#endif
