/** @file
 * Drawing UTF-8 text in the built-in font, DejaVu Sans, shaped and in display order.
 *
 * LF, CRLF, CR and Unicode's other line ends start a new line, and nothing wraps. Each line takes
 * its direction from its first letter, and one that runs right to left starts at the right of the
 * text's box. Tab stops are eight spaces apart. Bad UTF-8 and control characters show as U+FFFD,
 * and a character that the font lacks as a box. The process's locale changes nothing.
 *
 * A text may be 1 MiB long. A longer one is CE_ERROR_LIMIT. */
#ifndef CE_TEXT_H
#define CE_TEXT_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** Start from ce_text_style_default(). */
typedef struct ce_text_style {
    /** The font's em, in units of the pass's world: from 0, which draws nothing, to 1,000,000. */
    float size;
    ce_color color;
    /** The place in the text's box that goes at the position, from (0, 0) top left to (1, 1) bottom
     * right. */
    ce_vec2 origin;

    /** With fixed timing, playback glides from `previous_position`, the position one step ago. */
    bool has_previous;
    ce_vec2 previous_position;
} ce_text_style;

/** White, 20 units, placed by its top left corner. Any thread. */
ce_text_style ce_text_style_default(void);

/** Draws text, which is never read as markup or a format. A NULL style is the default one. frame.h
 * says who may draw, and when. Text whose position is not finite is skipped and counted.
 *
 * Glyphs are rasterised at the size that they have on the screen, and enlarged above 256 pixels.
 * The box's corner goes to the nearest pixel, unless the text or the camera glides or the camera is
 * turned. Shaped text and glyphs are cached, so just draw it in every frame. */
ce_result ce_draw_text(ce_pass *pass, const char *text, ce_vec2 position,
                       const ce_text_style *style);

/** The size of the box that ce_draw_text() would fill: its widest line by the height of all its
 * lines. Spaces count, empty text is one line high, and ink may overhang a little. Any thread. */
ce_result ce_text_measure(ce_context *context, const char *text, const ce_text_style *style,
                          ce_vec2 *size);

CE_EXTERN_C_END

#endif
