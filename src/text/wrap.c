/* Chooses where lines end: each takes as much as fits. */
#include "text/typesetter.h"

#include <math.h>

enum {
    /* A line that is shaped by itself, or gains a hyphen, can come out wider than its graphemes
     * were in the paragraph. It is then shortened, up to this often. */
    MOST_ATTEMPTS = 16
};

/* Text fits the width that was measured for it, whatever rounding did in between. */
static double room_of(const cei_typesetter *typesetter) {
    const float width = typesetter->request->rules.width;
    return width > 0 ? width * (1 + 1e-6) : INFINITY;
}

static int32_t end_of_unwrapped_line(const cei_paragraph *paragraph, int32_t start) {
    if (paragraph->traits & CEI_LINE_END)
        for (int32_t unit = start; unit < paragraph->length; unit++)
            if (paragraph->marks.items[unit] & CEI_LINE_END) return unit + 1;
    return paragraph->length;
}

/* A word that is too long for a line of its own is cut between graphemes, as any is before an
 * ellipsis. Blanks never overflow, and a line holds something of a width. */
static int32_t end_of_line(cei_typesetter *typesetter, int32_t start, bool anywhere) {
    const cei_paragraph *paragraph = &typesetter->paragraph;
    if (typesetter->request->rules.width == 0) return end_of_unwrapped_line(paragraph, start);
    const double room = room_of(typesetter);
    int32_t last_break = start;
    double x = 0;
    for (int32_t unit = start; unit < paragraph->length; unit++) {
        typesetter->scanned_units++;
        const unsigned mark = paragraph->marks.items[unit];
        if (!(mark & CEI_GRAPHEME)) continue;
        if (mark & CEI_LINE_END) return unit + 1;
        const bool may_end = x > 0;
        if (may_end && (mark & CEI_BREAK || anywhere)) last_break = unit;
        x = mark & CEI_TAB ? cei_next_tab_stop(typesetter, x)
                           : x + typesetter->advances.items[unit];
        if (x > room && may_end && !(mark & CEI_BLANK))
            return last_break > start ? last_break : unit;
    }
    return paragraph->length;
}

/* The last place in a draft's content that has `mark`, or else its start. */
static int32_t last_marked(cei_typesetter *typesetter, const cei_draft *draft, unsigned mark) {
    for (int32_t unit = draft->content_end - 1; unit > draft->start; unit--) {
        typesetter->scanned_units++;
        if (typesetter->paragraph.marks.items[unit] & mark) return unit;
    }
    return draft->start;
}

static bool ends_in_line_end(const cei_paragraph *paragraph, const cei_draft *draft) {
    return draft->end > draft->start && paragraph->marks.items[draft->end - 1] & CEI_LINE_END;
}

/* Returns false if it can be no shorter. An ellipsis may stand alone. */
static bool shorten(cei_typesetter *typesetter, cei_draft *draft) {
    int32_t end = draft->truncated ? draft->start : last_marked(typesetter, draft, CEI_BREAK);
    if (end == draft->start) end = last_marked(typesetter, draft, CEI_GRAPHEME);
    if (end == draft->start && (!draft->truncated || draft->content_end == end)) return false;
    draft->end = end;
    return true;
}

/* A line end with nothing after it hides nothing. */
static bool is_followed_by_text(const cei_typesetter *typesetter, const cei_draft *draft) {
    const cei_paragraph *paragraph = &typesetter->paragraph;
    return draft->end < paragraph->length || paragraph->end < typesetter->request->length;
}

static ce_result draft_line(cei_typesetter *typesetter, bool is_last, cei_draft *draft) {
    const cei_paragraph *paragraph = &typesetter->paragraph;
    const size_t glyph_count = typesetter->shaper.glyphs.count;
    draft->end = end_of_line(typesetter, draft->start, false);
    for (int attempt = 1;; attempt++) {
        if (is_last && !draft->truncated && is_followed_by_text(typesetter, draft)) {
            draft->truncated = true;
            draft->end = end_of_line(typesetter, draft->start, true);
        }
        draft->wrapped = !draft->truncated && draft->end < paragraph->length &&
                         !ends_in_line_end(paragraph, draft);
        typesetter->shaper.glyphs.count = glyph_count;
        CE_TRY(cei_gather_line(typesetter, draft));
        if (draft->width <= room_of(typesetter) || attempt == MOST_ATTEMPTS ||
            !shorten(typesetter, draft))
            return CE_OK;
    }
}

ce_result cei_wrap_paragraph(cei_typesetter *typesetter) {
    const cei_paragraph *paragraph = &typesetter->paragraph;
    const uint32_t max_lines = typesetter->request->rules.max_lines;
    const size_t glyph_count = typesetter->shaper.glyphs.count;
    cei_draft draft = {0};
    do {
        if (max_lines > 0 && typesetter->lines.count == max_lines) return CE_OK;
        draft = (cei_draft){.start = draft.end};
        CE_TRY(draft_line(typesetter, typesetter->lines.count + 1 == max_lines, &draft));
        CE_TRY(cei_place_line(typesetter, &draft));
        typesetter->shaper.glyphs.count = glyph_count;
        typesetter->truncated = draft.truncated;
    } while (draft.end < paragraph->length || ends_in_line_end(paragraph, &draft));
    return CE_OK;
}
