/* Finds items by a 64-bit key, such as a handle or a hash. Several may have one key, and no key is
 * zero. Each item starts with `uint64_t key`. Items move when one is added or removed. */
#ifndef CEI_BASE_HASH_TABLE_H
#define CEI_BASE_HASH_TABLE_H

#include <ce/memory.h>

/* All zero is an empty one. Free `items` to end it. */
typedef struct cei_hash_table {
    char *items;
    size_t count, capacity, item_size;
} cei_hash_table;

/* An item for a table that only points to what it finds. */
typedef struct cei_hash_link {
    uint64_t key;
    void *value;
} cei_hash_link;

/* Makes room, so that the next cei_hash_add() cannot fail. */
ce_result cei_hash_reserve(cei_hash_table *table, const ce_allocator *allocator, size_t item_size);

/* The new item, which is zero but for its key. */
void *cei_hash_add(cei_hash_table *table, uint64_t key);

/* The next item with that key, or NULL. With NULL for `after` it is the first. */
void *cei_hash_find(const cei_hash_table *table, uint64_t key, const void *after);

void cei_hash_remove(cei_hash_table *table, void *item);

/* The next item with any key, in no order, or NULL. With NULL for `after` it is the first. */
void *cei_hash_next(const cei_hash_table *table, const void *after);

/* Gives `to` the items of `from`, maybe in another order. It allocates only if it is smaller. */
ce_result cei_hash_copy(cei_hash_table *to, const cei_hash_table *from,
                        const ce_allocator *allocator);

/* A key from bytes, never zero. To cover several pieces, give the key so far as the seed. Where the
 * bytes come from a file, start from a seed that its author cannot know, such as an address. */
uint64_t cei_hash_bytes(uint64_t seed, const void *bytes, size_t size);

#endif
