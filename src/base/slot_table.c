/* A free slot holds its next handle, but with the index of the next free slot or CEI_SLOT_LIMIT. So
 * no handle that leads to the slot equals what it holds. */
#include "base/slot_table.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

enum {
    TAGS_EACH = 1 << (CEI_SLOT_BITS - CEI_INDEX_BITS),
    TAG_GROUPS = CEI_TAG_LIMIT / TAGS_EACH,
    RANGE_LIMIT = TAG_GROUPS * ((CEI_LAST_GENERATION + 1) / CEI_RANGE_GENERATIONS)
};

/* Zero once all are gone. */
static uint32_t take_range(void) {
    static _Atomic uint64_t taken;
    const uint64_t range = ++taken;
    return range < RANGE_LIMIT ? (uint32_t)range : 0;
}

static uint64_t start_of(uint32_t range) {
    return cei_handle_make(0, range % TAG_GROUPS * TAGS_EACH,
                           range / TAG_GROUPS * CEI_RANGE_GENERATIONS);
}

static uint32_t range_of(uint64_t handle) {
    return cei_handle_generation(handle) / CEI_RANGE_GENERATIONS * TAG_GROUPS +
           cei_handle_tag(handle) / TAGS_EACH;
}

static uint64_t *handle_at(const cei_slot_table *table, size_t index) {
    return (void *)((char *)table->items + index * table->item_size);
}

ce_result cei_slot_reserve(cei_slot_table *table, const ce_allocator *allocator, size_t item_size) {
    if (table->first_free) return CE_OK;
    if (!table->first_range) table->first_range = table->latest_range = take_range();
    if (!table->first_range || table->count == CEI_SLOT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "there are no handles left");
    table->item_size = item_size;
    if (table->count < table->capacity) return CE_OK;
    return ce_grow(allocator, &table->items, &table->capacity, table->count + 1, item_size);
}

/* Rises with each handle that a slot has. */
static uint64_t rank_of(uint64_t handle) {
    return (uint64_t)range_of(handle) * CEI_RANGE_GENERATIONS +
           cei_handle_generation(handle) % CEI_RANGE_GENERATIONS;
}

uint32_t cei_slot_add(cei_slot_table *table) {
    const uint32_t index = table->first_free ? table->first_free - 1 : (uint32_t)table->count++;
    uint64_t *handle = handle_at(table, index);
    uint64_t given = start_of(table->latest_range);
    if (table->first_free) {
        const uint32_t next = cei_slot_index(*handle);
        table->first_free = (next + 1) & CEI_SLOT_LIMIT;
        given = *handle - next;
    }
    if (rank_of(given) < rank_of(table->floor)) given = table->floor;
    if (rank_of(given) > rank_of(table->newest)) table->newest = given;
    *handle = given + index;
    table->live++;
    return index;
}

/* What follows a handle whose index was taken off. Zero if nothing can. */
static uint64_t next_after(cei_slot_table *table, uint64_t ended) {
    if ((cei_handle_generation(ended) + 1) % CEI_RANGE_GENERATIONS != 0)
        return ended + cei_handle_make(0, 0, 1);
    if (range_of(ended) == table->latest_range) {
        const uint32_t range = take_range();
        if (!range) return 0;
        table->latest_range = range;
    }
    return start_of(table->latest_range);
}

void cei_slot_remove(cei_slot_table *table, uint32_t index) {
    uint64_t *handle = handle_at(table, index);
    const uint64_t next = next_after(table, *handle - index);
    table->live--;
    *handle = next + ((table->first_free - 1) & CEI_SLOT_LIMIT);
    if (next) table->first_free = index + 1;
}

ce_result cei_slot_save(cei_slot_table *copy, const cei_slot_table *table,
                        const ce_allocator *allocator) {
    copy->live = table->live;
    copy->first_free = table->first_free;
    return cei_copy_items(allocator, &copy->items, &copy->count, &copy->capacity, table->items,
                          table->count, table->item_size);
}

void cei_slot_restore(cei_slot_table *table, const cei_slot_table *copy) {
    if (table->count > table->most) table->most = table->count;
    if (table->newest) table->floor = next_after(table, table->newest);
    if (copy->items) memcpy(table->items, copy->items, copy->count * table->item_size);
    if (table->count > copy->count)
        memset(handle_at(table, copy->count), 0, (table->count - copy->count) * table->item_size);
    table->count = copy->count;
    table->live = copy->live;
    table->first_free = copy->first_free;
}

bool cei_slot_is_foreign(const cei_slot_table *table, uint64_t handle) {
    const uint32_t range = range_of(handle);
    return range < table->first_range || range > table->latest_range ||
           (cei_slot_index(handle) >= table->count && cei_slot_index(handle) >= table->most);
}

ce_result cei_slot_refuse(const cei_slot_table *table, uint64_t handle, const char *noun,
                          const char *owner) {
    if (!handle) return ce_fail(CE_ERROR_NULL_HANDLE, "the %s is null", noun);
    if (cei_slot_is_foreign(table, handle))
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the handle is no %s of this %s", noun, owner);
    return ce_fail(CE_ERROR_STALE_HANDLE, "the %s was destroyed", noun);
}
