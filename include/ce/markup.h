/** @file
 * Markup: a template with tags, which is turned into plain text and styled spans.
 *
 * - `[b]` is bold, `[weight=300]` sets a weight from 1 to 1000, and `[u]` underlines.
 * - `[color=#ffaa50]` takes 3, 4, 6 or 8 hex digits, or one of white, black, grey, red, orange,
 *   yellow, gold, green, cyan, blue, purple and pink.
 * - `[size=1.5]` multiplies the size of the surrounding text.
 * - `[link=shop]` makes an underlined link with that name.
 * - `[wave]` and `[shake]` animate the letters. `[wave=0.3]` sets how far they move, in ems.
 * - `[action=jump]` shows the prompt for an action, and `[action=move:left]` for one direction.
 * - `[NAME]` applies one of the game's own tags.
 *
 * `[/b]` closes the named tag, and `[/]` closes the latest one. A picture or a prompt needs no
 * closing tag. Tags nest up to 32 deep and are not case-sensitive. Write `[[` for a literal
 * bracket. A tag's name has up to 63 bytes, and the part after `=` has up to 255. Anything else in
 * brackets is left as it was typed, so a translator's mistake shows on the screen instead of ending
 * the game.
 *
 * A template can name values as described in text_value.h, including after a tag's `=`. Values are
 * never parsed as markup, so a player whose name is `[b]` does not make anything bold. */
#ifndef CE_MARKUP_H
#define CE_MARKUP_H

#include <ce/text.h>
#include <ce/text_value.h>

CE_EXTERN_C_BEGIN

/** A tag that the game defines, such as `{"item", {.has_color = true, .color = gold}}` or
 * `{"coin", {.picture.texture = coin}}`. It overrides a built-in tag of the same name. */
typedef struct ce_markup_tag {
    const char *name;
    /** The style that the tag applies. Its range is ignored. If its `link` is not zero, the tag
     * makes a link that has the tag's name. */
    ce_text_span look;
} ce_markup_tag;

/** The values and tags that a template can use. They are borrowed only during the call. */
typedef struct ce_markup_desc {
    const ce_text_value *values;
    size_t value_count;
    const ce_markup_tag *tags;
    size_t tag_count;
    int player; /**< The player to show prompts for, as in ce_prompt_desc. */
} ce_markup_desc;

/** Parsed markup. Start with a zeroed struct. Its pointers are valid until you read into it again
 * or free it. */
typedef struct ce_markup {
    /** The plain text. A picture's tag stays in the text, where the picture appears. */
    const char *text;
    size_t length;
    const ce_text_span *spans; /**< Use these as a style's `spans` and `span_count`. */
    size_t span_count;
    /** The names of the links. Links are numbered from 1 in the order of the template, so link N is
     * named `links[N - 1]`. */
    const char *const *links;
    size_t link_count;

    ce_bytes memory; /**< Private to the library. */
} ce_markup;

/** Parses a template into `markup`, reusing the memory that `markup` already has. `desc` may be
 * NULL. An action that does not exist is reported as a problem (see context.h), and its tag is left
 * as text. Returns CE_ERROR_LIMIT if the result is longer than CE_TEXT_LENGTH_LIMIT bytes. After a
 * failure the text is empty. Neither the template nor any value may point into `markup`. Callable
 * from any thread. */
ce_result ce_markup_read(ce_context *context, const char *pattern, const ce_markup_desc *desc,
                         ce_markup *markup);

/** Returns a copy of `style` that has the markup's spans. If `style` is NULL, the default style is
 * used. */
ce_text_style ce_markup_style(const ce_markup *markup, const ce_text_style *style);

/** Frees the markup's memory and zeroes the struct. It is safe to free zeroed markup again. */
void ce_markup_free(ce_markup *markup);

/** Parses a template and draws it like ce_draw_text(). The style's own spans are ignored. */
ce_result ce_draw_markup(ce_pass *pass, const char *pattern, ce_vec2 position,
                         const ce_text_style *style, const ce_markup_desc *desc);

CE_EXTERN_C_END

#endif
