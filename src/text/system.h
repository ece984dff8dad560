/* The inside of a text system, shared by measuring and drawing. */
#ifndef CEI_TEXT_SYSTEM_H
#define CEI_TEXT_SYSTEM_H

#include "text/atlas.h"
#include "text/cache.h"
#include "text/text.h"

/* ce/text.h states both. */
enum {
    CEI_TEXT_LENGTH_LIMIT = 1 << 20,
    CEI_TEXT_SIZE_LIMIT = 1000000
};

struct cei_text {
    const ce_allocator *allocator;
    ce_mutex mutex; /* Guards all below, and the layout that cei_text_lay_out() lends. */
    cei_font font;
    cei_typesetter typesetter;
    cei_cache cache;
    cei_rasterizer *rasterizer; /* NULL until a glyph is drawn. */
    cei_atlas atlas;
    uint64_t serial;       /* Of the frame that drew last. */
    uint64_t shaped_texts; /* Those that the cache missed. */
};

/* Refuses what can be neither measured nor drawn, and gives the text's length in bytes. */
ce_result cei_text_check(const char *utf8, const ce_text_style *style, uint32_t *length);

/* Hold the mutex. `layout` is valid until the cache is next used. */
ce_result cei_text_lay_out(cei_text *text, const char *utf8, uint32_t length, cei_layout *layout);

#endif
