#include "modules/assets/load/index.h"

#include <string.h>

typedef struct cei_index_entry {
    uint64_t hash;
    size_t key_size;
    void *record;
    uint8_t key[];
} entry;

/* The seed is an address, so that no file can be made whose keys all collide. */
static uint64_t hash_of(const void *seed, const uint8_t *key, size_t size) {
    uint64_t hash = (uintptr_t)seed;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    return hash;
}

static entry **slot_for(const cei_index *index, uint64_t hash, const void *key, size_t size) {
    for (size_t i = (size_t)hash;; i++) {
        entry **slot = &index->slots[i & (index->capacity - 1)];
        const entry *there = *slot;
        if (!there) return slot;
        if (there->hash == hash && there->key_size == size && memcmp(there->key, key, size) == 0)
            return slot;
    }
}

static bool grow(cei_index *index, cei_stash *stash) {
    cei_index larger = {.count = index->count,
                        .capacity = index->capacity ? 2 * index->capacity : 16};
    larger.slots = cei_stash_take(stash, larger.capacity * sizeof *larger.slots);
    if (!larger.slots) return false;
    for (size_t i = 0; i < index->capacity; i++) {
        entry *moved = index->slots[i];
        if (moved) *slot_for(&larger, moved->hash, moved->key, moved->key_size) = moved;
    }
    *index = larger;
    return true;
}

void *cei_index_get(cei_index *index, cei_stash *stash, const void *key, size_t key_size,
                    size_t record_size) {
    if (2 * index->count >= index->capacity && !grow(index, stash)) return NULL;
    const uint64_t hash = hash_of(index, key, key_size);
    entry **slot = slot_for(index, hash, key, key_size);
    if (*slot) return (*slot)->record;

    entry *added = cei_stash_take(stash, sizeof *added + key_size);
    if (!added) return NULL;
    *added = (entry){hash, key_size, cei_stash_take(stash, record_size)};
    if (!added->record) return NULL;
    memcpy(added->key, key, key_size);
    *slot = added;
    index->count++;
    return added->record;
}
