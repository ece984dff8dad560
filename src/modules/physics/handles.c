/* The handles of what a world holds. */
#include "world.h"

#include <string.h>

static const char *const names[] = {"body", "collider", "joint", "terrain", "character"};

ce_result cei_physics_allocate(ce_physics *world, cei_kind kind, size_t size, void *item) {
    cei_slot_table *table = &world->tables[kind].table;
    if (table->live == CE_PHYSICS_COUNT_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "the world has no room for another %s: the limit is %d",
                       names[kind], CE_PHYSICS_COUNT_LIMIT);
    }
    CE_TRY(cei_slot_reserve(table, &world->allocator, sizeof(cei_handle_slot)));
    if (!size) return CE_OK;
    void *block = ce_allocate(&world->allocator, size);
    memcpy(item, &block, sizeof block);
    return block ? CE_OK : CE_ERROR_MEMORY;
}

uint64_t cei_physics_add(ce_physics *world, cei_kind kind, void *item) {
    const uint32_t index = cei_slot_add(&world->tables[kind].table);
    cei_handle_slot *slot = &world->tables[kind].items[index];
    slot->item = item;
    return slot->handle;
}

void cei_physics_remove(ce_physics *world, cei_kind kind, uint64_t id) {
    world->tables[kind].items[cei_slot_index(id)].item = NULL;
    cei_slot_remove(&world->tables[kind].table, cei_slot_index(id));
}

void *cei_physics_peek(const ce_physics *world, cei_kind kind, uint64_t id) {
    const cei_handle_slot *slot = world ? CEI_SLOT_FIND(&world->tables[kind], id) : NULL;
    return slot ? slot->item : NULL;
}

ce_result cei_physics_refuse(const ce_physics *world, cei_kind kind, uint64_t id) {
    if (!world) return ce_fail(CE_ERROR_ARGUMENT, "the world is NULL");
    return cei_slot_refuse(&world->tables[kind].table, id, names[kind], "world");
}
