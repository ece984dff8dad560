/* Checks a text and its style, and reduces them to what decides the layout. */
#ifndef CEI_TEXT_STYLE_H
#define CEI_TEXT_STYLE_H

#include <ce/text_layout.h>

#include "base/problems.h"
#include "resource/proxy.h"

/* Lengths are in ems, so one layout serves every size. It has no padding, and is part of a key. */
typedef struct cei_rules {
    ce_font font;
    uint64_t revisions; /* The sum of those of its resources, so it grows when a proxy is set. */
    float width, line_height;
    uint32_t max_lines;
    uint8_t align, direction;
    bool shrink, no_system_fonts;
} cei_rules;

/* It borrows the text, the language and the spans. */
typedef struct cei_request {
    cei_rules rules;
    const char *utf8;
    uint32_t length;
    const char *language; /* Empty for none. */
    const ce_text_span *spans;
    size_t span_count;
    bool with_carets;
    bool with_graphemes; /* They are revealed, or move. */
    bool is_loading;     /* One of its fonts. */
    bool has_pictures;
} cei_request;

/* `length` may be CE_TEXT_TERMINATED. The fonts and pictures must be live ones of `table`. */
ce_result cei_request_make(cei_table *table, const char *utf8, size_t length,
                           const ce_text_style *style, cei_request *request);

/* Checks the members that only painting reads. */
ce_result cei_paint_check(const ce_text_style *style);

static inline bool cei_span_has_picture(const ce_text_span *span) {
    return span->picture.texture.id || span->picture.sheet.id || span->picture.pixel_texture.id;
}

static inline float cei_paint_scale(const ce_text_style *style) {
    return style->has_scale || style->scale != 0 ? style->scale : 1;
}

/* Whether it is painted a grapheme at a time. */
static inline bool cei_paint_counts_graphemes(const ce_text_style *style) {
    return style->has_reveal || style->effect_count > 0;
}

/* The span that holds a byte, or NULL. */
const ce_text_span *cei_request_span_at(const cei_request *request, uint32_t offset);

#endif
