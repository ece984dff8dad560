/* Open addressing with linear probing, at most half full. */
#include "base/hash_table.h"

#include <string.h>

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

static uint64_t *item_at(const cei_hash_table *table, size_t place) {
    return (void *)(table->items + (place & (table->capacity - 1)) * table->item_size);
}

static size_t place_of(const cei_hash_table *table, const void *item) {
    return (size_t)((const char *)item - table->items) / table->item_size;
}

static size_t home_of(uint64_t key) {
    return (size_t)((key ^ key >> 32) * GOLDEN >> 32);
}

static void add_all(cei_hash_table *to, const cei_hash_table *from) {
    for (size_t place = 0; place < from->capacity; place++) {
        const uint64_t *item = item_at(from, place);
        if (*item) memcpy(cei_hash_add(to, *item), item, from->item_size);
    }
}

ce_result cei_hash_reserve(cei_hash_table *table, const ce_allocator *allocator, size_t item_size) {
    if (2 * table->count < table->capacity) return CE_OK;
    const size_t capacity = table->capacity ? 2 * table->capacity : 16;
    cei_hash_table larger = {ce_allocate(allocator, capacity * item_size), 0, capacity, item_size};
    if (!larger.items) return CE_ERROR_MEMORY;
    add_all(&larger, table);
    ce_free(allocator, table->items);
    *table = larger;
    return CE_OK;
}

void *cei_hash_add(cei_hash_table *table, uint64_t key) {
    size_t place = home_of(key);
    while (*item_at(table, place)) place++;
    *item_at(table, place) = key;
    table->count++;
    return item_at(table, place);
}

void *cei_hash_find(const cei_hash_table *table, uint64_t key, const void *after) {
    if (table->count == 0) return NULL;
    for (size_t place = after ? place_of(table, after) + 1 : home_of(key);; place++) {
        uint64_t *item = item_at(table, place);
        if (!*item) return NULL;
        if (*item == key) return item;
    }
}

/* Later items move back into the gap, if that is on their way from home. */
void cei_hash_remove(cei_hash_table *table, void *item) {
    size_t gap = place_of(table, item);
    for (size_t place = gap + 1; *item_at(table, place); place++) {
        const size_t from_home = (place - home_of(*item_at(table, place))) & (table->capacity - 1);
        if (from_home < place - gap) continue;
        memcpy(item_at(table, gap), item_at(table, place), table->item_size);
        gap = place;
    }
    memset(item_at(table, gap), 0, table->item_size);
    table->count--;
}

void *cei_hash_next(const cei_hash_table *table, const void *after) {
    for (size_t place = after ? place_of(table, after) + 1 : 0; place < table->capacity; place++) {
        if (*item_at(table, place)) return item_at(table, place);
    }
    return NULL;
}

ce_result cei_hash_copy(cei_hash_table *to, const cei_hash_table *from,
                        const ce_allocator *allocator) {
    if (to->capacity < from->capacity) {
        char *items = ce_resize(allocator, to->items, from->capacity * from->item_size);
        if (!items) return CE_ERROR_MEMORY;
        *to = (cei_hash_table){items, 0, from->capacity, from->item_size};
    }
    if (!to->capacity) return CE_OK;
    if (to->capacity == from->capacity) {
        memcpy(to->items, from->items, from->capacity * from->item_size);
        to->count = from->count;
    } else {
        memset(to->items, 0, to->capacity * to->item_size);
        to->count = 0;
        add_all(to, from);
    }
    return CE_OK;
}

uint64_t cei_hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    uint64_t hash = seed;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * GOLDEN;
        hash ^= hash >> 32;
    }
    return hash ? hash : 1;
}
