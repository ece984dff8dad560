/* Turns the handles of a draw into a brush, and remembers that for the draws that follow. */
#ifndef CEI_RENDER_SOURCE_H
#define CEI_RENDER_SOURCE_H

#include "render/draw.h"
#include "render/shading.h"

/* The flags of a key's variant, above a ce_blend. With none of the first three it is a sprite. */
enum {
    CEI_VARIANT_BLEND = 7,
    CEI_VARIANT_SHAPE = 1 << 3,
    CEI_VARIANT_POLYGON = 1 << 4,
    CEI_VARIANT_RIBBON = 1 << 5,
    CEI_VARIANT_COVER = 1 << 6,
    /* The next bit is CEI_VARIANT_PARTIAL. */
    CEI_VARIANT_CRISP = 1 << 8, /* Its texels lie exactly on pixels, so no filter is needed. */
    CEI_VARIANT_REPEAT = 1 << 9 /* A texture that would be clamped repeats. */
};

typedef struct cei_source_key {
    ce_texture texture;
    ce_sheet sheet;
    ce_material material;
    uint32_t variant;
} cei_source_key;

static inline ce_result cei_blend_check(ce_blend blend) {
    if ((unsigned)blend <= CE_BLEND_SUBTRACT) return CE_OK;
    ce_fail(CE_ERROR_ARGUMENT, "the blend %d is unknown", (int)blend);
    return CE_ERROR_ARGUMENT;
}

/* `table` is zeroed, or was used before. */
void cei_sources_clear(cei_source_table *table);
void cei_sources_trim(cei_source_table *table, const ce_allocator *allocator);

/* The entry with that key, or else the free place for it. */
static CEI_INLINE cei_source *cei_sources_place(const cei_source_table *table,
                                                const cei_source_key *key) {
    const uint64_t picture = key->texture.id | key->sheet.id;
    size_t at = cei_source_home(table, picture, key->material.id, key->variant);
    for (size_t step = 1;; at = (at + step++) & table->mask) {
        cei_source *entry = &table->entries[at];
        if ((entry->texture == key->texture.id && entry->sheet == key->sheet.id &&
             entry->material == key->material.id && entry->variant == key->variant) ||
            !entry->brush)
            return entry;
    }
}

/* NULL unless its handles have been checked since the last release of any resource. */
static CEI_INLINE cei_source *cei_sources_peek(const cei_pass_head *head,
                                               const cei_source_key *key) {
    cei_source *entry = cei_sources_place(&head->sources, key);
    return entry->brush && entry->epoch == CEI_PEEK(uint64_t, head->live_epoch) ? entry : NULL;
}

/* Pins and checks all that the key names, with these parameters. It makes no entry. */
ce_result cei_source_resolve(cei_resolver *resolver, const cei_source_key *key,
                             const ce_parameter *parameters, size_t count, cei_source *source);

/* The same with none, into an entry that is valid until the next is added. */
ce_result cei_sources_add(cei_source_table *table, cei_resolver *resolver, cei_source_key key,
                          cei_source **source);

#endif
