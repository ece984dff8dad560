/* The 64 bits of a handle: index, context tag and generation. No tag is zero, so no handle is. */
#ifndef CEI_BASE_HANDLE_H
#define CEI_BASE_HANDLE_H

#include <stdint.h>

enum {
    CEI_INDEX_BITS = 20,
    CEI_TAG_BITS = 20,
    CEI_INDEX_LIMIT = 1 << CEI_INDEX_BITS,
    CEI_TAG_LIMIT = 1 << CEI_TAG_BITS,
    /* An entry that reaches this generation is never used again, so no stale handle revives. */
    CEI_LAST_GENERATION = (1 << (64 - CEI_INDEX_BITS - CEI_TAG_BITS)) - 1
};

static inline uint64_t cei_handle_make(uint32_t index, uint32_t tag, uint32_t generation) {
    return ((uint64_t)generation << CEI_TAG_BITS | tag) << CEI_INDEX_BITS | index;
}

static inline uint32_t cei_handle_index(uint64_t handle) {
    return (uint32_t)(handle % CEI_INDEX_LIMIT);
}

static inline uint32_t cei_handle_tag(uint64_t handle) {
    return (uint32_t)((handle >> CEI_INDEX_BITS) % CEI_TAG_LIMIT);
}

static inline uint32_t cei_handle_generation(uint64_t handle) {
    return (uint32_t)(handle >> (CEI_INDEX_BITS + CEI_TAG_BITS));
}

#endif
