/* An array whose items are named by handles. A handle that has ended never names an item again, in
 * this table or in any other of the process. One thread at a time may change a table.
 *
 * The handles are those of handle.h. A table takes 16 tags in a row, so its indexes may run on into
 * the tag, and a range of their generations. A slot that has used up its range moves to a new one.
 * No range is given out twice. */
#ifndef CEI_BASE_SLOT_TABLE_H
#define CEI_BASE_SLOT_TABLE_H

#include <ce/memory.h>

#include "base/handle.h"

enum {
    CEI_SLOT_BITS = CEI_INDEX_BITS + 4,
    CEI_SLOT_LIMIT = (1 << CEI_SLOT_BITS) - 1,
    CEI_RANGE_GENERATIONS = 1024
};

/* All zero is an empty one. */
typedef struct cei_slot_table {
    void *items; /* They move when the table grows. */
    size_t count, capacity;
    size_t live; /* Of the first `count` slots, those in use. */
    size_t item_size;
    uint32_t first_free; /* An index plus one. */
    uint32_t first_range, latest_range;

    /* What going back to a copy does not undo. The first two are handles with no index. */
    uint64_t newest; /* That it has given out. */
    uint64_t floor;  /* It gives out none that is older. */
    size_t most;     /* The highest `count` before it went back. */
} cei_slot_table;

/* A table of `type`, whose first member must be `uint64_t handle`. The table sets that, and leaves
 * the rest of an item alone: it starts as zero, and stays as it is when its slot is freed. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#define CEI_SLOT_TABLE(type)              \
    union {                               \
        cei_slot_table table;             \
        struct {                          \
            type *items;                  \
            size_t count, capacity, live; \
        };                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* Makes room, so that the next cei_slot_add() cannot fail. Free `items` to end the table. */
ce_result cei_slot_reserve(cei_slot_table *table, const ce_allocator *allocator, size_t item_size);

/* Takes the slot that was freed last, or else a new one, and returns its index. */
uint32_t cei_slot_add(cei_slot_table *table);

/* Ends the handle of a slot that is in use. */
void cei_slot_remove(cei_slot_table *table, uint32_t index);

/* Makes `copy` a copy of the table, to go back to. Free its `items` to end it. */
ce_result cei_slot_save(cei_slot_table *copy, const cei_slot_table *table,
                        const ce_allocator *allocator);

/* Puts back the items and the handles of a copy of this table. Handles that were given out since
 * are stale, and are not given out again, though slots are taken in the same order as before. If
 * the copy has no `items`, the caller has put those back. */
void cei_slot_restore(cei_slot_table *table, const cei_slot_table *copy);

/* True if the table cannot have given out `handle`. */
bool cei_slot_is_foreign(const cei_slot_table *table, uint64_t handle);

/* Fails with the reason why `handle` names no item, as in "the handle is no `noun` of this
 * `owner`". */
ce_result cei_slot_refuse(const cei_slot_table *table, uint64_t handle, const char *noun,
                          const char *owner);

static inline uint32_t cei_slot_index(uint64_t handle) {
    return (uint32_t)(handle & CEI_SLOT_LIMIT);
}

/* The item that `id` names in a CEI_SLOT_TABLE, or NULL. */
#define CEI_SLOT_FIND(slots, id)                                                              \
    (cei_slot_index(id) < (slots)->count && (slots)->items[cei_slot_index(id)].handle == (id) \
         ? &(slots)->items[cei_slot_index(id)]                                                \
         : NULL)

/* Whether the slot at `index`, which is below `count`, is in use. */
#define CEI_SLOT_IS_LIVE(slots, index) (cei_slot_index((slots)->items[index].handle) == (index))

#endif
