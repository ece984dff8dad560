/* The handles of what a world holds, and lists of them. */
#include "world.h"

static const char *const names[] = {"body", "collider", "joint", "terrain", "character"};

static const cei_slot_table *table_of(const ce_physics *world, cei_kind kind) {
    const cei_slot_table *tables[] = {&world->bodies.slots.table, &world->bodies.colliders.table,
                                      &world->joints.slots.table, &world->terrains.slots.table,
                                      &world->characters.slots.table};
    return tables[kind];
}

static uint64_t *item_at(const cei_slot_table *table, size_t slot) {
    return (void *)((char *)table->items + slot * table->item_size);
}

/* Slot 0 is the world's own, but for terrain. Each character has a body and a collider. */
size_t cei_physics_count(const ce_physics *world, cei_kind kind) {
    const size_t own = kind <= CEI_COLLIDER ? world->characters.slots.live : kind != CEI_TERRAIN;
    return table_of(world, kind)->live - own;
}

ce_result cei_physics_check_room(const ce_physics *world, cei_kind kind) {
    if (cei_physics_count(world, kind) < CE_PHYSICS_COUNT_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "the world has no room for another %s: the limit is %d",
                   names[kind], CE_PHYSICS_COUNT_LIMIT);
}

void *cei_physics_peek(const ce_physics *world, cei_kind kind, uint64_t id) {
    if (!world) return NULL;
    const cei_slot_table *table = table_of(world, kind);
    if (cei_slot_index(id) >= table->count) return NULL;
    uint64_t *item = item_at(table, cei_slot_index(id));
    return *item == id ? item : NULL;
}

ce_result cei_physics_refuse(const ce_physics *world, cei_kind kind, uint64_t id) {
    if (!world) return ce_fail(CE_ERROR_ARGUMENT, "the world is NULL");
    return cei_slot_refuse(table_of(world, kind), id, names[kind], "world");
}

/* Every kind of handle is a struct of one id. */
static void append(void *handles, size_t capacity, size_t *count, uint64_t id) {
    if (*count < capacity) ((uint64_t *)handles)[*count] = id;
    ++*count;
}

static ce_result list(const ce_physics *world, cei_kind kind, void *handles, size_t capacity,
                      size_t *count) {
    if (count) *count = 0;
    CEI_REQUIRE_AS(world, "the world");
    CE_TRY(cei_check_list(handles, capacity, count));
    const cei_slot_table *table = table_of(world, kind);
    for (size_t slot = 1; slot < table->count; slot++) {
        const uint64_t id = *item_at(table, slot);
        const bool stands_in = kind == CEI_BODY && world->bodies.slots.items[slot].character;
        if (cei_slot_index(id) == slot && !stands_in) append(handles, capacity, count, id);
    }
    return CE_OK;
}

ce_result ce_physics_get_bodies(const ce_physics *world, ce_body *bodies, size_t capacity,
                                size_t *count) {
    return list(world, CEI_BODY, bodies, capacity, count);
}

ce_result ce_physics_get_joints(const ce_physics *world, ce_joint *joints, size_t capacity,
                                size_t *count) {
    return list(world, CEI_JOINT, joints, capacity, count);
}

ce_result ce_physics_get_characters(const ce_physics *world, ce_character *characters,
                                    size_t capacity, size_t *count) {
    return list(world, CEI_CHARACTER, characters, capacity, count);
}

ce_result ce_body_get_colliders(const ce_physics *world, ce_body body, ce_collider *colliders,
                                size_t capacity, size_t *count) {
    if (count) *count = 0;
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    CE_TRY(cei_check_list(colliders, capacity, count));
    for (CEI_EACH_COLLIDER(collider, &world->bodies, found))
        append(colliders, capacity, count, collider->handle);
    return CE_OK;
}

ce_result ce_body_get_joints(const ce_physics *world, ce_body body, ce_joint *joints,
                             size_t capacity, size_t *count) {
    if (count) *count = 0;
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    CE_TRY(cei_check_list(joints, capacity, count));
    for (const cei_joint *joint = NULL;
         (joint = cei_joints_next_of(&world->joints, cei_body_slot(found), joint));)
        append(joints, capacity, count, joint->handle);
    return CE_OK;
}
