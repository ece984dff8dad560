/** @file
 * Drawing UTF-8 text in any language, with shaping, line wrapping and bidirectional ordering.
 *
 * LF, CRLF, CR and Unicode's other line endings start a new line. Tab stops are eight spaces apart.
 * Invalid UTF-8 and control characters are shown as U+FFFD, and a character that no font has is
 * shown as a box.
 *
 * Text is never parsed as markup. Use markup.h to turn markup into text and spans. See
 * text_layout.h for retained text, carets and hit testing. */
#ifndef CE_TEXT_H
#define CE_TEXT_H

#include <ce/font.h>
#include <ce/frame.h>
#include <ce/texture.h>

CE_EXTERN_C_BEGIN

/** The maximum length of a text, in bytes. Longer text gives CE_ERROR_LIMIT. */
#define CE_TEXT_LENGTH_LIMIT ((size_t)8 << 20)

/** Horizontal alignment. In a right-to-left paragraph, the start is the right side. */
typedef enum ce_text_align {
    CE_TEXT_ALIGN_START,
    CE_TEXT_ALIGN_CENTER,
    CE_TEXT_ALIGN_END,
    /** Stretches each wrapped line to the full width, unless the line contains a tab. */
    CE_TEXT_ALIGN_JUSTIFY
} ce_text_align;

typedef enum ce_text_direction {
    CE_TEXT_DIRECTION_AUTO, /**< Each paragraph takes the direction of its first letter. */
    CE_TEXT_DIRECTION_LEFT_TO_RIGHT,
    CE_TEXT_DIRECTION_RIGHT_TO_LEFT
} ce_text_direction;

/** A picture inside a line of text. It is one em high. In a pixel font, one pixel of the picture
 * matches one pixel of the font instead, unless that would make it more than two ems high. A span's
 * scale multiplies the size. The picture keeps its own colours. It casts a shadow, but gets no
 * outline. */
typedef struct ce_text_picture {
    /** `texture`, `sheet`, `cell` and `source` work as in ce_sprite. Set either this or `sheet`. */
    ce_texture texture;
    ce_sheet sheet;
    int cell;
    ce_region source;
    /** An optional texture to show instead when the font is a pixel font. Design it for capitals
     * that are 7 pixels high. Beside larger capitals, it is enlarged by a whole number. */
    ce_texture pixel_texture;
} ce_text_picture;

/** Changes the style of the graphemes that start within a range of bytes. Members that are zero
 * change nothing. */
typedef struct ce_text_span {
    size_t start, end;
    ce_font font;
    float scale; /**< The size as a multiple of the style's size, from 0.01 to 100. */
    bool has_color;
    ce_color color;

    /** Up to 1000, where 700 is bold. See `bold` in ce_font_desc for how bold is drawn. */
    int weight;
    bool underline;
    /** Makes the span a link. Use any number except zero, and ce_text_find_link() reports it. */
    uint32_t link;
    /** How far the letters bob and shake, in ems, up to 10. They move in real time, even while the
     * game clock is paused. Joined letters, as in Arabic, move together. */
    float wave, shake;
    /** A picture that replaces the whole range and counts as one grapheme. The range must not be
     * empty. */
    ce_text_picture picture;
} ce_text_span;

/** Changes how one grapheme is drawn, without laying out the text again. Members that are zero
 * change nothing. */
typedef struct ce_text_effect {
    ce_vec2 offset; /**< In ems. A pixel font moves by whole pixels of its own. */
    bool has_color;
    ce_color color; /**< Works like a span's colour, and overrides it. */
} ce_text_effect;

/** The style of a text. Start from ce_text_style_default(). Lengths are in the world units of the
 * pass. */
typedef struct ce_text_style {
    float size; /**< The size of the font's em, from 0 to 1,000,000. At 0 nothing is drawn. */

    /* These members control painting. */

    ce_color color; /**< Its alpha also fades spans, emoji, the outline and the shadow. */
    /** The point in the text's box that is placed at the position, from (0, 0) at the top left to
     * (1, 1) at the bottom right. */
    ce_vec2 origin;
    /** How far the outline extends beyond the glyphs, up to one em. It does not affect the
     * layout. */
    float outline;
    ce_color outline_color;
    ce_vec2 shadow_offset; /**< Zero means no shadow. */
    ce_color shadow_color;
    /** If set, fixed timing interpolates the text from `previous_position`, its position one step
     * ago. */
    bool has_previous;
    ce_vec2 previous_position;

    /* These members control layout. */

    ce_font font;
    /** A BCP 47 language tag such as "ja" or "sr-Cyrl", or NULL. It selects letter forms, line
     * breaking rules and system fonts. The process's locale is never used as a default. */
    const char *language;
    ce_text_direction direction;
    ce_text_align align;
    /** The width of the box, at which lines wrap. If it is zero, nothing wraps, and the box is as
     * wide as the widest line including its trailing spaces. */
    float width;
    bool shrink; /**< Narrows the box from `width` to the widest line, for example for a tooltip. */
    /** Uses no system fonts, so that the text looks the same on every machine. */
    bool no_system_fonts;
    /** The line height in ems, up to 100. If it is zero, each line is as high as its fonts require,
     * including fallbacks. */
    float line_height;
    /** The maximum number of lines, or zero for no limit. If more text follows, the last line ends
     * in an ellipsis. */
    int max_lines;
    /** The spans must be in order and must not overlap. They are borrowed only during the call. */
    const ce_text_span *spans;
    size_t span_count;

    /* These members also control painting. */

    float rotation; /**< Rotates the text about its position. */
    /** Scales the text about its position. Animate this instead of `size`, because it reuses the
     * glyphs of a few sizes. */
    float scale;
    /** If set, a `scale` of zero really means zero. ce_text_style_default() sets it. */
    bool has_scale;
    ce_blend blend; /**< Any mode except CE_BLEND_ALPHA overrides the material's blend mode. */
    /** A sprite material, or null. It shades each glyph as a sprite. A retained layout does not
     * store it, so pass it to ce_draw_text_layout(). */
    ce_material material;

    /** For a typewriter effect: if set, only the first `reveal` graphemes are shown. Each has the
     * same position and shape as in the full text. `reveal` is rounded down, so you can simply add
     * time to it. */
    bool has_reveal;
    float reveal;
    /** One effect for each grapheme, as ce_text_get_graphemes() counts them. There may be fewer
     * effects than graphemes. They are borrowed only during the call, and a retained layout does
     * not store them. */
    const ce_text_effect *effects;
    size_t effect_count;
} ce_text_style;

/** Returns the default style: white text of 20 units, placed by its top left corner. The outline
 * colour is black, and the shadow colour is translucent black. Callable from any thread. */
ce_text_style ce_text_style_default(void);

/** Draws text. A NULL style means the default style. See frame.h for which thread may draw, and
 * when. If the position is not finite, the draw is skipped and reported.
 *
 * Glyphs are rasterised at their size on the screen, and are scaled up if that is above 512 pixels.
 * The corner of the text's box snaps to the nearest pixel, unless the text or the camera is rotated
 * or moves between steps. Layouts and glyphs are cached, so you can simply draw the text in every
 * frame. */
ce_result ce_draw_text(ce_pass *pass, const char *text, ce_vec2 position,
                       const ce_text_style *style);

/** Draws text that is formatted as by printf(). Always pass a player's text as an argument, never
 * as the format. */
CE_PRINTF(4, 5)
ce_result ce_draw_textf(ce_pass *pass, ce_vec2 position, const ce_text_style *style,
                        const char *format, ...);

/** Measures the box that ce_draw_text() would fill. Empty text is one line high, and glyphs may
 * extend slightly outside the box. Callable from any thread. */
ce_result ce_text_measure(ce_context *context, const char *text, const ce_text_style *style,
                          ce_vec2 *size);

/** Lists the graphemes that `reveal` and `effects` count, in reading order. The list leaves out
 * graphemes that the line limit hides, and invisible ones such as a soft hyphen. It writes the byte
 * offsets of up to `capacity` graphemes, and sets `count` to the total number. Callable from any
 * thread. */
ce_result ce_text_get_graphemes(ce_context *context, const char *text, const ce_text_style *style,
                                size_t *offsets, size_t capacity, size_t *count);

/** Finds the `link` of the span at a point, or zero if there is none. The point is relative to the
 * position that you give to ce_draw_text(), and the style's origin, rotation, scale and reveal are
 * taken into account. Callable from any thread. */
ce_result ce_text_find_link(ce_context *context, const char *text, const ce_text_style *style,
                            ce_vec2 point, uint32_t *link);

/** Options for the glyph atlas, the textures that hold rasterised glyphs. */
typedef struct ce_text_atlas_desc {
    /** The memory budget in bytes. Above it, the least recently used pages are evicted. A frame
     * that needs more may exceed the budget by up to 256 MiB. The default is 32 MiB, and the
     * maximum is 1 GiB. */
    size_t budget;
    int page_side; /**< In pixels, from 32 to 4096. The default is 1024. */
} ce_text_atlas_desc;

/** Configures the glyph atlas. The options apply to pages that are created from now on. `desc` may
 * be NULL. Callable from any thread. */
ce_result ce_text_set_atlas(ce_context *context, const ce_text_atlas_desc *desc);

CE_EXTERN_C_END

#endif
