#include "text/caret.h"

#include <math.h>

/* A caret on the screen. */
typedef struct place {
    const cei_line *line;
    const cei_cell *cell; /* That it is beside. NULL on a line with none. */
    bool at_right;        /* Of that cell. */
} place;

/* The nearest offset before `offset` that has `stop`, or else the text's start. */
static size_t stop_before(const cei_layout *layout, size_t offset, unsigned stop) {
    while (offset > 0 && !(layout->stops[--offset] & stop)) continue;
    return offset;
}

static size_t stop_after(const cei_layout *layout, size_t offset, unsigned stop) {
    while (offset + 1 < layout->stop_count && !(layout->stops[++offset] & stop)) continue;
    return offset;
}

/* Moves an offset to the start of its grapheme. */
static ce_result settle(const cei_layout *layout, size_t *offset) {
    if (*offset >= layout->stop_count)
        return ce_fail(CE_ERROR_ARGUMENT, "the offset %zu is past the text's %zu bytes", *offset,
                       layout->stop_count - 1);
    *offset = stop_before(layout, *offset + 1, CEI_STOP_GRAPHEME);
    return CE_OK;
}

static const cei_line *line_of(const cei_layout *layout, size_t offset) {
    size_t low = 0, high = layout->line_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(layout->lines[middle].start <= offset ? &low : &high) = middle;
    }
    return &layout->lines[low];
}

static place place_of(const cei_layout *layout, ce_text_caret caret) {
    const cei_line *line = line_of(layout, caret.offset);
    if (caret.trailing && line > layout->lines && line[-1].shown_end == caret.offset) line--;
    const size_t offset = caret.offset < line->shown_end ? caret.offset : line->shown_end;
    place found = {.line = line};
    for (size_t i = line->first_cell; i < line->first_cell + line->cell_count; i++) {
        const cei_cell *cell = &layout->cells[i];
        const bool trails = cell->end == offset;
        if (!trails && cell->start != offset) continue;
        found = (place){line, cell, trails != cell->right_to_left};
        if (trails == caret.trailing) break;
    }
    return found;
}

static ce_text_caret caret_of(place at) {
    if (!at.cell) return (ce_text_caret){at.line->start, false};
    const bool trailing = at.at_right != at.cell->right_to_left;
    return (ce_text_caret){trailing ? at.cell->end : at.cell->start, trailing};
}

static float x_of(place at) {
    if (!at.cell) return at.line->left + (at.line->right_to_left ? at.line->width : 0);
    return at.line->left + (at.at_right ? at.cell->right : at.cell->left);
}

static place place_near(const cei_layout *layout, const cei_line *line, double x) {
    if (line->cell_count == 0) return (place){.line = line};
    const cei_cell *cell = &layout->cells[line->first_cell];
    const cei_cell *last = cell + line->cell_count - 1;
    x -= line->left;
    /* A hyphen or an ellipsis leaves a gap between two cells. */
    while (cell < last && x >= ((double)cell->right + cell[1].left) / 2) cell++;
    return (place){line, cell, x >= ((double)cell->left + cell->right) / 2};
}

ce_result cei_caret_hit(const cei_retained *retained, ce_vec2 point, ce_text_caret *caret) {
    if (isnan(point.x) || isnan(point.y))
        return ce_fail(CE_ERROR_ARGUMENT, "the point to hit is not a number");
    const cei_layout *layout = &retained->layout;
    const double size = retained->style.size > 0 ? retained->style.size : 1;
    *caret =
        caret_of(place_near(layout, cei_layout_line_at(layout, point.y / size), point.x / size));
    return CE_OK;
}

ce_result cei_caret_describe(const cei_retained *retained, ce_text_caret caret,
                             ce_text_caret_info *info) {
    CE_TRY(settle(&retained->layout, &caret.offset));
    const place at = place_of(&retained->layout, caret);
    const float size = retained->style.size;
    *info = (ce_text_caret_info){
        .box = {x_of(at) * size, (float)(at.line->top * size), 0, at.line->height * size},
        .line = (size_t)(at.line - retained->layout.lines),
        .right_to_left = at.cell ? at.cell->right_to_left : at.line->right_to_left};
    return CE_OK;
}

/* The line below or above, or NULL. */
static const cei_line *adjoining_line(const cei_layout *layout, const cei_line *line, bool below) {
    if (below) return line + 1 < layout->lines + layout->line_count ? line + 1 : NULL;
    return line > layout->lines ? line - 1 : NULL;
}

/* From a line's edge it goes on where the next line starts, or where the previous one ends. */
static ce_text_caret step_sideways(const cei_layout *layout, ce_text_caret caret, bool right) {
    const place at = place_of(layout, caret);
    if (at.cell && at.at_right != right) return caret_of((place){at.line, at.cell, right});
    if (at.cell) {
        const cei_cell *first = &layout->cells[at.line->first_cell];
        if (at.cell != (right ? first + at.line->cell_count - 1 : first))
            return caret_of((place){at.line, right ? at.cell + 1 : at.cell - 1, right});
    }
    const bool onwards = right != at.line->right_to_left;
    const cei_line *line = adjoining_line(layout, at.line, onwards);
    if (!line) return caret;
    return caret_of(
        place_near(layout, line, onwards == line->right_to_left ? INFINITY : -INFINITY));
}

static ce_text_caret step_vertically(const cei_layout *layout, ce_text_caret caret, bool down) {
    const place at = place_of(layout, caret);
    const cei_line *line = adjoining_line(layout, at.line, down);
    return line ? caret_of(place_near(layout, line, x_of(at))) : caret;
}

static ce_text_caret step_by_word(const cei_layout *layout, size_t offset, bool onwards) {
    return (ce_text_caret){onwards ? stop_after(layout, offset, CEI_STOP_WORD_END)
                                   : stop_before(layout, offset, CEI_STOP_WORD_START),
                           onwards};
}

static ce_text_caret moved(const cei_layout *layout, ce_text_caret caret, ce_text_move move) {
    switch (move) {
    case CE_TEXT_MOVE_PREVIOUS:
        return (ce_text_caret){stop_before(layout, caret.offset, CEI_STOP_GRAPHEME), false};
    case CE_TEXT_MOVE_NEXT:
        return (ce_text_caret){stop_after(layout, caret.offset, CEI_STOP_GRAPHEME), true};
    case CE_TEXT_MOVE_PREVIOUS_WORD:
    case CE_TEXT_MOVE_NEXT_WORD:
        return step_by_word(layout, caret.offset, move == CE_TEXT_MOVE_NEXT_WORD);
    case CE_TEXT_MOVE_LEFT:
    case CE_TEXT_MOVE_RIGHT:
        return step_sideways(layout, caret, move == CE_TEXT_MOVE_RIGHT);
    case CE_TEXT_MOVE_WORD_LEFT:
    case CE_TEXT_MOVE_WORD_RIGHT:
        return step_by_word(layout, caret.offset,
                            (move == CE_TEXT_MOVE_WORD_RIGHT) !=
                                line_of(layout, caret.offset)->right_to_left);
    case CE_TEXT_MOVE_UP:
    case CE_TEXT_MOVE_DOWN:
        return step_vertically(layout, caret, move == CE_TEXT_MOVE_DOWN);
    case CE_TEXT_MOVE_LINE_START:
        return (ce_text_caret){place_of(layout, caret).line->start, false};
    case CE_TEXT_MOVE_LINE_END:
        return (ce_text_caret){place_of(layout, caret).line->shown_end, true};
    }
    return caret;
}

ce_result cei_caret_move(const cei_retained *retained, ce_text_move move, ce_text_caret *caret) {
    if ((unsigned)move > CE_TEXT_MOVE_LINE_END)
        return ce_fail(CE_ERROR_ARGUMENT, "the caret's move, %d, is unknown", (int)move);
    CE_TRY(settle(&retained->layout, &caret->offset));
    *caret = moved(&retained->layout, *caret, move);
    return CE_OK;
}

ce_result cei_caret_get_word(const cei_retained *retained, ce_text_caret caret, size_t *start,
                             size_t *end) {
    const cei_layout *layout = &retained->layout;
    const unsigned edge = CEI_STOP_WORD_START | CEI_STOP_WORD_END;
    CE_TRY(settle(layout, &caret.offset));
    const bool looks_back = caret.trailing || caret.offset + 1 == layout->stop_count;
    *start = stop_before(layout, caret.offset + !looks_back, edge);
    *end = stop_after(layout, *start, edge);
    return CE_OK;
}

ce_result cei_caret_select(const cei_retained *retained, size_t from, size_t to, ce_rect *boxes,
                           size_t capacity, size_t *count) {
    const cei_layout *layout = &retained->layout;
    size_t start = from < to ? from : to, end = from < to ? to : from;
    CE_TRY(settle(layout, &start));
    CE_TRY(settle(layout, &end));
    const float size = retained->style.size;
    const cei_line *last_line = line_of(layout, end);
    for (const cei_line *line = line_of(layout, start); line <= last_line; line++) {
        const cei_cell *cells = layout->cells + line->first_cell;
        for (size_t first = 0, past = 0; first < line->cell_count; first = ++past) {
            while (past < line->cell_count && cells[past].start >= start && cells[past].end <= end)
                past++;
            if (past == first || cells[past - 1].right <= cells[first].left) continue;
            if (*count < capacity)
                boxes[*count] = (ce_rect){
                    (line->left + cells[first].left) * size, (float)(line->top * size),
                    (cells[past - 1].right - cells[first].left) * size, line->height * size};
            ++*count;
        }
    }
    return CE_OK;
}
