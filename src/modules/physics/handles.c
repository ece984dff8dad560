/* A handle is, from the top: 13 bits of its world's tag, 3 of its kind, 32 of its generation, and
 * 16 of its index. */
#include "world.h"

#include <stdatomic.h>
#include <string.h>

static const char *const names[] = {"body", "collider", "joint", "terrain", "character"};

uint64_t cei_physics_new_tag(void) {
    static atomic_uint worlds;
    return atomic_fetch_add(&worlds, 1) % 8191 + 1;
}

static uint64_t prefix_of(const ce_physics *world, cei_kind kind) {
    return world->tag << 3 | kind;
}

ce_result cei_physics_allocate(ce_physics *world, cei_kind kind, size_t size, void *item) {
    cei_handle_table *table = &world->tables[kind];
    if (table->live == CE_PHYSICS_COUNT_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "the world has no room for another %s: the limit is %d",
                       names[kind], CE_PHYSICS_COUNT_LIMIT);
    }
    CE_TRY(CE_RESERVE(&world->allocator, &table->slots, table->live + 1));
    if (!size) return CE_OK;
    void *block = ce_allocate(&world->allocator, size);
    memcpy(item, &block, sizeof block);
    return block ? CE_OK : CE_ERROR_MEMORY;
}

uint64_t cei_physics_add(ce_physics *world, cei_kind kind, void *item) {
    cei_handle_table *table = &world->tables[kind];
    const size_t index = table->first_free ? table->first_free - 1 : table->slots.count++;
    cei_handle_slot *slot = &table->slots.items[index];
    table->first_free = slot->next_free;
    table->live++;
    slot->item = item;
    return prefix_of(world, kind) << 48 | (uint64_t)slot->generation << 16 | index;
}

void cei_physics_remove(ce_physics *world, cei_kind kind, uint64_t id) {
    cei_handle_table *table = &world->tables[kind];
    cei_handle_slot *slot = &table->slots.items[id & 0xffff];
    *slot = (cei_handle_slot){NULL, slot->generation + 1, table->first_free};
    table->first_free = (uint32_t)(id & 0xffff) + 1;
    table->live--;
}

void *cei_physics_peek(const ce_physics *world, cei_kind kind, uint64_t id) {
    if (!world || id >> 48 != prefix_of(world, kind)) return NULL;
    const cei_handle_table *table = &world->tables[kind];
    if ((id & 0xffff) >= table->slots.count) return NULL;
    const cei_handle_slot *slot = &table->slots.items[id & 0xffff];
    return slot->generation == (uint32_t)(id >> 16) ? slot->item : NULL;
}

ce_result cei_physics_refuse(const ce_physics *world, cei_kind kind, uint64_t id) {
    if (!world) return ce_fail(CE_ERROR_ARGUMENT, "the world is NULL");
    if (!id) return ce_fail(CE_ERROR_NULL_HANDLE, "the %s is the null handle", names[kind]);
    if (id >> 48 != prefix_of(world, kind))
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the handle is no %s of this world", names[kind]);
    return ce_fail(CE_ERROR_STALE_HANDLE, "the %s was destroyed", names[kind]);
}
