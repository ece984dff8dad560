/* Marks where graphemes, lines and words may start, with ICU. */
#ifndef CEI_TEXT_BOUNDARIES_H
#define CEI_TEXT_BOUNDARIES_H

#include "text/paragraph.h"
#include "text/system_fonts.h"

struct UBreakIterator;

typedef struct cei_line_breaker {
    char language[CEI_LANGUAGE_SIZE];
    struct UBreakIterator *iterator;
    bool guesses_phrases;
} cei_line_breaker;

/* All zero is a new one. Iterators are slow to open, so each is opened on first use and kept. */
typedef struct cei_boundaries {
    struct UBreakIterator *graphemes, *words;
    cei_line_breaker lines[8];
    size_t lines_opened;
} cei_boundaries;

void cei_boundaries_deinit(cei_boundaries *boundaries);

/* Afterwards a grapheme's first unit is blank only if all of the grapheme is. */
ce_result cei_mark_graphemes(cei_boundaries *boundaries, cei_paragraph *paragraph);

/* These two come after the graphemes, and mark nothing inside one. `language` may be empty. */
ce_result cei_mark_breaks(cei_boundaries *boundaries, cei_paragraph *paragraph,
                          const char *language);
ce_result cei_mark_words(cei_boundaries *boundaries, cei_paragraph *paragraph);

#endif
