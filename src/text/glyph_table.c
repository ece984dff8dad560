#include "text/glyph_table.h"

#include <string.h>

enum {
    FEWEST_BUCKETS = 512
};

void cei_glyph_table_deinit(cei_glyph_table *table, const ce_allocator *allocator) {
    cei_free(allocator, table->glyphs.items);
    cei_free(allocator, table->buckets);
}

static uint64_t bits_of(cei_glyph_key key) {
    return (uint64_t)key.shift << 48 | (uint64_t)key.size << 32 | key.id;
}

static uint32_t *bucket_of(const cei_glyph_table *table, cei_glyph_key key) {
    const uint64_t hash = bits_of(key) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return &table->buckets[hash * table->bucket_count >> 32];
}

static void link_glyph(cei_glyph_table *table, size_t index) {
    cei_atlas_glyph *glyph = &table->glyphs.items[index];
    uint32_t *bucket = bucket_of(table, glyph->key);
    glyph->next = *bucket;
    *bucket = (uint32_t)index + 1;
}

void cei_glyph_table_index(cei_glyph_table *table) {
    if (!table->buckets) return;
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
    for (size_t i = 0; i < table->glyphs.count; i++) link_glyph(table, i);
}

cei_atlas_glyph *cei_glyph_table_find(const cei_glyph_table *table, cei_glyph_key key) {
    for (uint32_t link = table->buckets ? *bucket_of(table, key) : 0; link != 0;) {
        cei_atlas_glyph *glyph = &table->glyphs.items[link - 1];
        if (bits_of(glyph->key) == bits_of(key)) return glyph;
        link = glyph->next;
    }
    return NULL;
}

cei_atlas_glyph *cei_glyph_table_add(cei_glyph_table *table, const ce_allocator *allocator,
                                     const cei_atlas_glyph *glyph) {
    const size_t index = table->glyphs.count;
    if (CEI_RESERVE(allocator, &table->glyphs, index + 1) != CE_OK) return NULL;
    if (index >= table->bucket_count / 2) {
        const size_t count = table->bucket_count ? 2 * table->bucket_count : FEWEST_BUCKETS;
        uint32_t *buckets = cei_resize(allocator, table->buckets, count * sizeof *buckets);
        if (!buckets) return NULL;
        table->buckets = buckets;
        table->bucket_count = count;
        cei_glyph_table_index(table);
    }
    table->glyphs.items[table->glyphs.count++] = *glyph;
    link_glyph(table, index);
    return &table->glyphs.items[index];
}
