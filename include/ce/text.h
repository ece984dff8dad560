/** @file
 * Drawing UTF-8 text in the built-in font, shaped and in display order. */
#ifndef CE_TEXT_H
#define CE_TEXT_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** Start from ce_text_style_default(). */
typedef struct ce_text_style {
    float size; /**< The font's em, in units of the pass's world. */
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
 * says who may draw, and when. */
ce_result ce_draw_text(ce_pass *pass, const char *text, ce_vec2 position,
                       const ce_text_style *style);

/** The size of the box that ce_draw_text() would fill. Any thread. */
ce_result ce_text_measure(ce_context *context, const char *text, const ce_text_style *style,
                          ce_vec2 *size);

CE_EXTERN_C_END

#endif
