/* Where each rasterised glyph lies in the atlas: a hash table over a dense array. */
#ifndef CEI_TEXT_GLYPH_TABLE_H
#define CEI_TEXT_GLYPH_TABLE_H

#include "base/memory.h"
#include "text/rasterizer.h"

typedef struct cei_atlas_glyph {
    cei_glyph_key key;
    uint32_t next;  /* In its bucket. A link is an index plus one, and zero is none. */
    uint32_t frame; /* The last that drew it. */
    uint16_t page;
    uint16_t x, y, width, height; /* With its transparent border. All zero if it has no ink. */
    int16_t left, top;            /* That rectangle's corner, from the pen. */
} cei_atlas_glyph;

/* All zero is an empty one. After removing from `glyphs`, call cei_glyph_table_index(). */
typedef struct cei_glyph_table {
    CEI_ARRAY(cei_atlas_glyph) glyphs;
    uint32_t *buckets;
    size_t bucket_count; /* Zero or a power of two. */
} cei_glyph_table;

void cei_glyph_table_deinit(cei_glyph_table *table, const ce_allocator *allocator);

/* Both give a pointer that is valid until the table changes, or NULL. */
cei_atlas_glyph *cei_glyph_table_find(const cei_glyph_table *table, cei_glyph_key key);
cei_atlas_glyph *cei_glyph_table_add(cei_glyph_table *table, const ce_allocator *allocator,
                                     const cei_atlas_glyph *glyph);

/* Builds the buckets again. Allocates nothing. */
void cei_glyph_table_index(cei_glyph_table *table);

#endif
