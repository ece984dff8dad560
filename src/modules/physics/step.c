/* Updates become steps. The world runs up to one step ahead of the updates and is drawn back at
 * their time, so updates that are whole steps show it with no delay, and no timing mode is a
 * special case. */
#include "world.h"

#include "contact/crossing.h"
#include "space/motion.h"

#include <ce/clock.h>

enum {
    STEP_LIMIT = 100000,
    ITERATIONS_IN_A_SUB_STEP = 5
};

/* Returns whether it had the memory for all of it. */
static bool simulate(ce_physics *world) {
    const cei_space *space = &world->space;
    cei_contacts *contacts = &world->contacts;
    const int sub_steps = (world->desc.iterations - 1) / ITERATIONS_IN_A_SUB_STEP + 1;
    cei_characters_weigh(&world->characters);
    cei_motion_begin_step(space);
    cei_joints_wake_driven(&world->joints, &world->bodies);
    cei_contacts_pair_up(contacts, space);
    cei_contacts_collide(contacts, space, world->context);
    const ce_result solved =
        cei_solver_run(&world->solver, space, contacts, sub_steps, world->context);
    cei_motion_move(space, world->context);
    cei_characters_step(&world->characters, contacts);
    cei_crossings_find(contacts, space, &world->trails);
    if (!world->desc.no_sleep) cei_islands_rest(contacts, space);
    cei_contacts_finish_step(contacts, space);
    return solved == CE_OK && !contacts->out_of_memory;
}

static ce_result take_step(ce_physics *world, int64_t delta_ns) {
    CE_TRY(cei_map_terrains_update(&world->maps));
    cei_bindings_feed(&world->bindings, delta_ns);
    world->steps.step++;
    const bool whole = simulate(world);
    /* Nothing may sleep on a contact that is not on record, as its removal would wake nothing. */
    if (!whole) cei_bodies_wake_all(&world->bodies);
    if (world->desc.after_step) CE_TRY(world->desc.after_step(world->desc.self, world));
    return whole ? CE_OK : ce_fail(CE_ERROR_MEMORY, "there is no memory for all of a step");
}

static void begin_update(ce_physics *world, int64_t delta_ns) {
    cei_steps *steps = &world->steps;
    steps->update++;
    steps->step_before = steps->step;
    steps->fraction_before = steps->fraction;
    steps->update_seconds = steps->dt;
    steps->ahead_ns -= delta_ns;
    if (!steps->frozen) {
        world->contacts.listed.count = 0;
        cei_characters_begin_update(&world->characters);
    }
    cei_bindings_begin_update(&world->bindings, delta_ns);
}

ce_result ce_physics_advance(ce_physics *world, int64_t delta_ns) {
    CE_TRY(cei_physics_check_edit(world));
    if (world->stepping) return ce_fail(CE_ERROR_STATE, "after_step may not step its world");
    if (delta_ns < 0) return ce_fail(CE_ERROR_ARGUMENT, "a world cannot go back in time");
    cei_steps *steps = &world->steps;
    if (delta_ns > steps->step_ns * STEP_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "%g seconds are more than %d steps",
                       (double)delta_ns / CE_SECOND, STEP_LIMIT);
    }
    steps->frozen &= delta_ns == 0;
    if (steps->paused) delta_ns = 0;

    ce_result result = CE_OK;
    begin_update(world, delta_ns);
    world->stepping = true;
    while (steps->ahead_ns < 0 && result == CE_OK && !steps->paused) {
        steps->ahead_ns += steps->step_ns;
        result = take_step(world, delta_ns);
    }
    world->stepping = false;
    if (steps->ahead_ns < 0) steps->ahead_ns = 0;
    world->contacts.all.listed_from = 0;
    steps->update_seconds = (double)delta_ns / CE_SECOND;
    steps->fraction = (float)((double)(steps->step_ns - steps->ahead_ns) / (double)steps->step_ns);
    const ce_result shown = cei_bindings_end_update(&world->bindings);
    if (result == CE_OK && shown == CE_OK) return cei_latch_take(&world->latch);
    return shown == CE_OK ? result : shown;
}

ce_result ce_physics_step(ce_physics *world) {
    CE_TRY(cei_physics_check_edit(world));
    return ce_physics_advance(world, world->steps.step_ns);
}

ce_contacts ce_physics_get_contacts(const ce_physics *world) {
    if (!world || world->steps.frozen || !world->contacts.listed.count) return (ce_contacts){0};
    const size_t from = world->contacts.all.listed_from;
    return (ce_contacts){world->contacts.listed.items + from, world->contacts.listed.count - from};
}
