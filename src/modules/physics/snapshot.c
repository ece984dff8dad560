/* A snapshot of a world is one of each of its parts. */
#include "world.h"

typedef struct saved_world {
    cei_saved head;
    cei_steps steps;
    cei_saved_terrains terrains;
    cei_bodies bodies;
    cei_joints joints;
    cei_contacts contacts;
    cei_slot_table characters;
    cei_saved_bindings bindings;
    cei_saved_maps maps;
} saved_world;

static ce_result save(cei_saved *head) {
    saved_world *saved = (saved_world *)head;
    ce_physics *world = head->part.self;
    const ce_allocator *allocator = &world->allocator;
    saved->bodies.allocator = saved->joints.allocator = saved->contacts.allocator = allocator;
    saved->steps = world->steps;
    CE_TRY(cei_terrains_save(&world->terrains, &saved->terrains));
    CE_TRY(cei_bodies_save(&world->bodies, &saved->bodies));
    CE_TRY(cei_joints_save(&world->joints, &saved->joints));
    CE_TRY(cei_contacts_copy(&saved->contacts, &world->contacts));
    CE_TRY(cei_slot_save(&saved->characters, &world->characters.slots.table, allocator));
    CE_TRY(cei_bindings_save(&world->bindings, &saved->bindings));
    return cei_map_terrains_save(&world->maps, &saved->maps);
}

static ce_result prepare(cei_saved *head) {
    ce_physics *world = head->part.self;
    return cei_bindings_prepare(&world->bindings, &((saved_world *)head)->bindings);
}

/* Whether it is paused is up to the game, and the length of this update to the run. */
static void restore_steps(ce_physics *world, cei_steps then) {
    then.paused = world->steps.paused;
    then.frozen = world->steps.frozen;
    if (world->services[0].id) then.update_seconds = world->steps.update_seconds;
    world->steps = then;
}

static void restore(cei_saved *head, const cei_saved_list *all) {
    (void)all;
    const saved_world *saved = (saved_world *)head;
    ce_physics *world = head->part.self;
    restore_steps(world, saved->steps);
    cei_terrains_restore(&world->terrains, &saved->terrains);
    cei_bodies_restore(&world->bodies, &saved->bodies);
    cei_joints_restore(&world->joints, &saved->joints);
    cei_contacts_copy(&world->contacts, &saved->contacts);
    cei_slot_restore(&world->characters.slots.table, &saved->characters);
    cei_map_terrains_restore(&world->maps, &saved->maps);
}

static void finish(cei_saved *head, const cei_saved_list *all) {
    ce_physics *world = head->part.self;
    const ce_result result =
        cei_bindings_restore(&world->bindings, &((saved_world *)head)->bindings, all);
    if (result != CE_OK) cei_latch_keep(&world->latch, result);
}

static void release(cei_saved *head) {
    saved_world *saved = (saved_world *)head;
    ce_physics *world = head->part.self;
    cei_saved_maps_free(&saved->maps, &world->allocator);
    cei_saved_bindings_free(&saved->bindings, &world->allocator);
    ce_free(&world->allocator, saved->characters.items);
    cei_contacts_free(&saved->contacts);
    cei_joints_free(&saved->joints);
    cei_bodies_free(&saved->bodies);
    cei_saved_terrains_free(&saved->terrains, &world->allocator);
}

static bool drives(const void *self, void (*lost)(void *driver), const void *driver) {
    return cei_bindings_has(&((const ce_physics *)self)->bindings, lost, driver);
}

static cei_saved **list_of(void *self) {
    return &((ce_physics *)self)->snapshots;
}

static ce_result check(void *self) {
    ce_physics *world = self;
    CE_TRY(cei_physics_check_edit(world));
    if (world->stepping)
        return ce_fail(CE_ERROR_STATE, "after_step may not use a snapshot of its world");
    return CE_OK;
}

ce_snapshot_part ce_snapshot_of_physics(ce_physics *world) {
    static const cei_snapshot_kind kind = {
        "world", sizeof(saved_world), drives, list_of, check, save, prepare, restore, finish,
        release};
    return (ce_snapshot_part){&kind, world, 0};
}
