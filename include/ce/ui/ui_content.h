/** @file
 * Text, links, pictures, progress bars, badges and tooltips. Part of ce::ui. */
#ifndef CE_UI_CONTENT_H
#define CE_UI_CONTENT_H

#include <ce/markup.h>
#include <ce/ui/ui_layout.h>

CE_EXTERN_C_BEGIN

/** Adds text. Like all text in a panel, it wraps to fit. */
void ce_ui_text(ce_ui *ui, const char *text);

/** Adds text that is formatted as by printf(). Pass a player's text as an argument, never as the
 * format. */
CE_PRINTF(2, 3) void ce_ui_textf(ce_ui *ui, const char *format, ...);

/** Adds text in the theme's faint colour. */
void ce_ui_label(ce_ui *ui, const char *text);

/** Adds the heading of a group of controls: slightly smaller text in the theme's accent colour. */
void ce_ui_heading(ce_ui *ui, const char *text);

/** Returns a string that shows as rich text in any label, title, item, badge or tooltip, made from
 * markup or from text with spans. The string is valid until the describe function returns, and a
 * copy of it shows as plain text. Button prompts are those of the panel's player.
 *
 *     ce_ui_button(ui, ce_ui_markup(ui, "Buy for [color=gold]5[/]", NULL));
 */
const char *ce_ui_markup(ce_ui *ui, const char *pattern, const ce_markup_desc *desc);
const char *ce_ui_rich(ce_ui *ui, const char *text, const ce_text_span *spans, size_t span_count);

/** Makes the links in the previous text, label, heading or typewriter pressable, which turns that
 * element into a control. Returns the name of a link once when it is pressed, and otherwise NULL.
 * The name of a span's `link` is its number in digits. The name is valid until the describe
 * function returns. */
const char *ce_ui_link(ce_ui *ui);

/** A texture, or a cell of a sprite sheet, which must stay alive until it is drawn. If neither is
 * set, the picture is blank. */
typedef struct ce_ui_picture {
    ce_sheet sheet;
    int cell;
    ce_texture texture;
    ce_region source; /**< The part of the texture or cell to show. All zero shows all of it. */
    float scale;      /**< The size of one of its pixels, in theme units. Zero means 1. */
    bool mirrors;     /**< Flips it in a right-to-left theme, as an arrow needs. */
} ce_ui_picture;

/** Adds a picture. If ce_ui_set_next() gave it another size, it fits within that size and keeps its
 * aspect ratio. */
void ce_ui_image(ce_ui *ui, const ce_ui_picture *picture);

/** Adds a progress bar with `text` on it. `fraction`, from 0 to 1, is how much is filled, from the
 * side where reading starts. */
void ce_ui_progress(ce_ui *ui, const char *text, float fraction, const ce_ui_box *box);

/* Badges and tooltips. These attach to the element that was last added or ended. An empty text adds
 * nothing. */

/** Puts a short text, such as a count, in the element's lower corner. */
void ce_ui_badge(ce_ui *ui, const char *text);

/** Shows `text` beside the element while the pointer or the focus rests on it, or while a finger is
 * held on it. */
void ce_ui_tooltip(ce_ui *ui, const char *text);

CE_EXTERN_C_END

#endif
