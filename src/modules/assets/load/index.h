/* Finds records by the bytes of a key. */
#ifndef CEI_ASSETS_INDEX_H
#define CEI_ASSETS_INDEX_H

#include "modules/assets/load/stash.h"

/* All zero is an empty one. It lives in the stash that it is used with. */
typedef struct cei_index {
    struct cei_index_entry **slots;
    size_t count, capacity;
} cei_index;

/* The record for a key: `record_size` bytes that start zeroed. NULL if there is no memory. */
void *cei_index_get(cei_index *index, cei_stash *stash, const void *key, size_t key_size,
                    size_t record_size);

#endif
