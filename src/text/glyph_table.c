#include "text/glyph_table.h"

#include <string.h>

enum {
    FEWEST_BUCKETS = 512
};

void cei_glyph_table_deinit(cei_glyph_table *table, const ce_allocator *allocator) {
    ce_free(allocator, table->glyphs.items);
    ce_free(allocator, table->buckets);
}

static void link_glyph(cei_glyph_table *table, size_t index) {
    cei_atlas_glyph *glyph = &table->glyphs.items[index];
    uint32_t *bucket = cei_glyph_table_bucket(table, glyph->key);
    glyph->next = *bucket;
    *bucket = (uint32_t)index + 1;
}

void cei_glyph_table_index(cei_glyph_table *table) {
    if (!table->buckets) return;
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
    for (size_t i = 0; i < table->glyphs.count; i++) link_glyph(table, i);
}

ce_result cei_glyph_table_add(cei_glyph_table *table, const ce_allocator *allocator,
                              const cei_atlas_glyph *glyph) {
    const size_t index = table->glyphs.count;
    CE_TRY(CE_RESERVE(allocator, &table->glyphs, index + 1));
    if (index >= table->bucket_count / 2) {
        const size_t count = table->bucket_count ? 2 * table->bucket_count : FEWEST_BUCKETS;
        uint32_t *buckets = ce_resize(allocator, table->buckets, count * sizeof *buckets);
        if (!buckets) return CE_ERROR_MEMORY;
        table->buckets = buckets;
        table->bucket_count = count;
        cei_glyph_table_index(table);
    }
    table->glyphs.items[table->glyphs.count++] = *glyph;
    link_glyph(table, index);
    return CE_OK;
}
