/** @file
 * Retained text, which is laid out once and can then be drawn many times and queried for lines,
 * carets and selections.
 *
 * To change the text, create a new layout and release the old one. A layout changes by itself only
 * when one of its fonts or pictures from the asset store loads or reloads, or when a prompt
 * changes. A layout keeps its pictures alive. Frames that have already drawn a layout are not
 * affected by any of this. Every function except ce_draw_text_layout() is callable from any thread.
 *
 * Offsets are in bytes of the text. An offset inside a grapheme means the start of that grapheme,
 * and an offset beyond the end of the text is an error. Positions are relative to the top left
 * corner of the text's box. */
#ifndef CE_TEXT_LAYOUT_H
#define CE_TEXT_LAYOUT_H

#include <ce/text.h>

CE_EXTERN_C_BEGIN

typedef struct ce_text_layout {
    uint64_t id;
} ce_text_layout;

typedef struct ce_text_layout_info {
    ce_vec2 size; /**< The same size that ce_text_measure() gives. */
    size_t line_count;
    bool truncated;        /**< True if the line limit hides some of the text. */
    size_t grapheme_count; /**< The same count that ce_text_get_graphemes() gives. */
} ce_text_layout_info;

typedef struct ce_text_line {
    /** The line's range of bytes. Together, the lines cover the whole text. Each includes its
     * trailing spaces and its line ending, and the last one includes any text that the line limit
     * hides. If the text ends with a line ending, an empty line follows. */
    size_t start, end;
    ce_rect box; /**< Excludes trailing spaces. */
    float baseline;
    bool right_to_left; /**< The direction of the line's paragraph. */
    size_t glyph_count;
} ce_text_line;

typedef struct ce_text_glyph {
    size_t cluster; /**< The offset of the first grapheme that the glyph shows. */
    float x;        /**< The pen position, which never decreases along a line. */
    bool missing;   /**< No font has the character, so it shows as a box. */
} ce_text_glyph;

/** A position between two graphemes. */
typedef struct ce_text_caret {
    size_t offset;
    /** Where a line wraps or the direction changes, one offset has two positions on the screen. Set
     * this to choose the position beside the grapheme before the offset. Set it after the player
     * types. */
    bool trailing;
} ce_text_caret;

typedef struct ce_text_caret_info {
    ce_rect box; /**< As high as the caret's line, with zero width. */
    size_t line;
    bool right_to_left; /**< The direction of the grapheme beside the caret. */
} ce_text_caret_info;

typedef enum ce_text_move {
    CE_TEXT_MOVE_PREVIOUS,      /**< Back one grapheme in the text, as Backspace does. */
    CE_TEXT_MOVE_NEXT,          /**< Forward one grapheme in the text, as Delete does. */
    CE_TEXT_MOVE_PREVIOUS_WORD, /**< Back to the start of a word. */
    CE_TEXT_MOVE_NEXT_WORD,     /**< Forward to the end of a word. */
    CE_TEXT_MOVE_LEFT, /**< One grapheme left on the screen, continuing on the adjacent line. */
    CE_TEXT_MOVE_RIGHT,
    /** To the previous or the next word, depending on the paragraph's direction. */
    CE_TEXT_MOVE_WORD_LEFT,
    CE_TEXT_MOVE_WORD_RIGHT,
    CE_TEXT_MOVE_UP, /**< To the nearest position on the line above, if there is one. */
    CE_TEXT_MOVE_DOWN,
    CE_TEXT_MOVE_LINE_START,
    CE_TEXT_MOVE_LINE_END
} ce_text_move;

/** Pass this as the length of text that ends with a zero byte. */
#define CE_TEXT_TERMINATED SIZE_MAX

/** Creates a layout from `length` bytes of UTF-8. Nothing is borrowed. A NULL style means the
 * default style. */
ce_result ce_text_layout_create(ce_context *context, const char *text, size_t length,
                                const ce_text_style *style, ce_text_layout *layout);

/** Releases a layout. Does nothing for the null handle. */
ce_result ce_text_layout_release(ce_context *context, ce_text_layout layout);

/** Draws a layout like ce_draw_text(). Only the members of `paint` that control painting are used,
 * including the reveal and the effects. If `paint` is NULL, the layout is painted in the style that
 * it was created with, without interpolation. */
ce_result ce_draw_text_layout(ce_pass *pass, ce_text_layout layout, ce_vec2 position,
                              const ce_text_style *paint);

/** Gets a layout's size and its numbers of lines and graphemes. */
ce_result ce_text_layout_get_info(ce_context *context, ce_text_layout layout,
                                  ce_text_layout_info *info);

/** Gets the line at `index`, counting from 0. */
ce_result ce_text_layout_get_line(ce_context *context, ce_text_layout layout, size_t index,
                                  ce_text_line *line);

/** Gets a glyph of a line. Glyphs are numbered from the left of the line. Tabs, line endings and
 * invisible characters have no glyph. */
ce_result ce_text_layout_get_glyph(ce_context *context, ce_text_layout layout, size_t line,
                                   size_t index, ce_text_glyph *glyph);

/** Finds the caret position that is nearest to a point. The point may lie outside the box. */
ce_result ce_text_layout_hit(ce_context *context, ce_text_layout layout, ce_vec2 point,
                             ce_text_caret *caret);

/** Finds the `link` of the span at a point, or zero if there is none. Use
 * ce_text_layout_get_selection() to get a link's rectangles. */
ce_result ce_text_layout_find_link(ce_context *context, ce_text_layout layout, ce_vec2 point,
                                   uint32_t *link);

/** Gets where to draw a caret. A caret in hidden text is placed at the end of the visible text. */
ce_result ce_text_layout_get_caret(ce_context *context, ce_text_layout layout, ce_text_caret caret,
                                   ce_text_caret_info *info);

/** Moves a caret. The caret does not move past either end of the text. */
ce_result ce_text_layout_move(ce_context *context, ce_text_layout layout, ce_text_move move,
                              ce_text_caret *caret);

/** Gets the range of the word beside a caret, as a double click would select it. If there is no
 * word there, it gets the range between the two nearest words. */
ce_result ce_text_layout_get_word(ce_context *context, ce_text_layout layout, ce_text_caret caret,
                                  size_t *start, size_t *end);

/** Gets the rectangles that cover the graphemes between two offsets, which may be in either order.
 * The rectangles are listed line by line, from left to right. It writes up to `capacity` of them,
 * and sets `count` to the total number. */
ce_result ce_text_layout_get_selection(ce_context *context, ce_text_layout layout, size_t from,
                                       size_t to, ce_rect *boxes, size_t capacity, size_t *count);

CE_EXTERN_C_END

#endif
