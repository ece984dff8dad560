/* Handles, pins and retirement, for resources of any type.
 *
 * An entry lives while the game owns it or anything pins it. It then waits until the GPU is past
 * every draw submitted so far, and platform deletes it. Entries never move. */
#ifndef CEI_RESOURCE_TABLE_H
#define CEI_RESOURCE_TABLE_H

#include <ce/adapter/provider.h>
#include <ce/thread.h>

#include "base/handle.h"
#include "base/origin.h"

#include <stdatomic.h>

typedef struct cei_table cei_table;

typedef struct cei_resource_type {
    const char *noun;
    /* Lets go of what the payload refers to. Called once, on platform. */
    void (*drop)(cei_table *table, void *payload);
} cei_resource_type;

/* An entry's word: its generation where a handle has it, then this bit, then the pin count. */
#define CEI_OWNED (UINT64_C(1) << (CEI_INDEX_BITS + CEI_TAG_BITS - 1))

typedef struct cei_resource {
    _Atomic uint64_t word;
    const cei_resource_type *type; /* These two may be read while it is pinned. */
    void *payload;
    uint32_t index;
    uint32_t holders; /* While there are any, a release only sets `released`. */
    bool released;    /* The table's mutex guards both. */
    /* Optional, and set before the handle is given out. Lets go of the handles that the payload
     * holds. It is called when the entry's own ends: unlike the time of `drop`, that moment is the
     * same in a replay. */
    void (*disown)(cei_table *table, void *payload);
    uint64_t last_draw;
    struct cei_resource *next; /* In the free, retired or waiting list. */
} cei_resource;

enum {
    CEI_CHUNK_SIZE = 512
};

struct cei_table {
    const ce_allocator *allocator;
    cei_origin origin; /* Types are known by their addresses in that copy of the library. */
    uint32_t tag;
    /* Counts releases. While it stands still, what was found to be owned still is. */
    _Atomic uint64_t epoch;
    _Atomic uint64_t revisions; /* Counts the times that a proxy was set. */
    atomic_uint size;           /* The entries below it exist. */
    atomic_uint live;
    atomic_bool closed;
    ce_mutex mutex; /* Guards growth, `free` and `retired`. */
    cei_resource *free;
    cei_resource *retired;
    cei_resource *waiting; /* For the GPU. Platform only. */
    cei_resource *chunks[CEI_INDEX_LIMIT / CEI_CHUNK_SIZE];
};

/* `table` is zeroed, and borrows `allocator`. */
void cei_table_init(cei_table *table, const ce_allocator *allocator, uint32_t tag);
void cei_table_deinit(cei_table *table);

/* Adds an entry that the game owns, with one pin for the caller. On success the table takes
 * `payload`, a single allocation. Any thread. */
ce_result cei_table_add(cei_table *table, const cei_resource_type *type, void *payload,
                        cei_resource **entry);

/* The same with no pin, for a caller that needs only the handle. */
ce_result cei_table_add_unpinned(cei_table *table, const cei_resource_type *type, void *payload,
                                 uint64_t *handle);

/* The same for an entry with a `disown`. */
ce_result cei_table_add_holder(cei_table *table, const cei_resource_type *type, void *payload,
                               void (*disown)(cei_table *table, void *payload), uint64_t *handle);

uint64_t cei_table_handle(const cei_table *table, const cei_resource *entry);

/* Pins an entry that the game still owns, with no lock. Any thread. */
ce_result cei_table_pin(cei_table *table, const cei_resource_type *type, uint64_t handle,
                        cei_resource **entry);
/* The same, where a proxy for the type will do. It pins the proxy. */
ce_result cei_table_pin_or_proxy(cei_table *table, const cei_resource_type *type, uint64_t handle,
                                 cei_resource **entry);
/* The same for any type, or NULL. It sets no message. */
cei_resource *cei_table_pin_any(cei_table *table, uint64_t handle);
void cei_table_unpin(cei_table *table, cei_resource *entry);

/* Ends the game's ownership. Any thread. */
ce_result cei_table_release(cei_table *table, const cei_resource_type *type, uint64_t handle);

/* As ce_resource_hold(), ce_resource_let_go() and ce_resource_is_held(). */
ce_result cei_table_hold(cei_table *table, uint64_t handle);
void cei_table_let_go(cei_table *table, uint64_t handle);
bool cei_table_is_held(cei_table *table, uint64_t handle);

/* Holds a pinned entry or lets go of it. NULL does nothing, and nor does one whose handle has
 * ended. */
void cei_table_set_held(cei_table *table, const cei_resource *entry, bool held);

/* The payload of the entry at an index below `size`, if it has this type, or NULL. It needs no pin,
 * since only platform deletes. Platform. */
void *cei_table_payload_at(cei_table *table, const cei_resource_type *type, uint32_t index);

/* Deletes the retired entries that the GPU is past. Platform. */
void cei_table_collect(cei_table *table, ce_gpu_progress progress);

/* Drops every entry and refuses new ones. Payloads stay until deinit, since another thread may be
 * reading one. Platform. */
void cei_table_close(cei_table *table);

/* Adds a pin to an entry that has one, whether or not the game still owns it. */
static inline void cei_resource_pin_again(cei_resource *entry) {
    entry->word++;
}

/* Whether the game still owns a pinned entry. */
static inline bool cei_resource_is_owned(const cei_resource *entry) {
    return atomic_load_explicit(&entry->word, memory_order_relaxed) & CEI_OWNED;
}

#endif
