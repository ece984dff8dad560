/* Updates become steps. The world runs up to one step ahead of the updates and is drawn back at
 * their time, so updates that are whole steps show it with no delay, and no timing mode is a
 * special case. */
#include "binding.h"
#include "character.h"
#include "joint.h"
#include "map_terrain.h"

#include <ce/clock.h>

enum {
    STEP_LIMIT = 100000
};

static ce_result take_step(ce_physics *world, int64_t delta_ns) {
    CE_TRY(cei_map_terrains_update(world));
    cei_removals_finish(world);
    cei_bindings_feed(world, delta_ns);
    world->step++;
    world->out_of_memory = false;
    world->down = cpvnormalize(world->space.gravity);
    cei_characters_weigh(world);
    cei_bodies_begin_step(world);
    cei_joints_brace(world);
    cpSpaceStep(&world->space, world->dt);
    cei_stacks_settle(world);
    cei_joints_mend(world);
    cei_bodies_move(world);
    cei_characters_step(world);
    cei_crossings_find(world);
    cei_touches_finish_step(world);

    const bool out_of_memory = world->out_of_memory;
    /* Nothing may sleep on a contact that is not on record, as its removal would wake nothing. */
    if (out_of_memory) cei_space_wake_all(world);
    if (world->desc.after_step) CE_TRY(world->desc.after_step(world->desc.self, world));
    return out_of_memory ? ce_fail(CE_ERROR_MEMORY, "there is no memory for new contacts") : CE_OK;
}

ce_result ce_physics_advance(ce_physics *world, int64_t delta_ns) {
    CE_TRY(cei_physics_check_edit(world));
    if (world->stepping) return ce_fail(CE_ERROR_STATE, "after_step may not step its world");
    if (delta_ns < 0) return ce_fail(CE_ERROR_ARGUMENT, "a world cannot go back in time");
    const int64_t step_ns = world->desc.step_ns;
    if (delta_ns > step_ns * STEP_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "%g seconds are more than %d steps",
                       (double)delta_ns / CE_SECOND, STEP_LIMIT);
    }
    world->frozen &= delta_ns == 0;
    if (world->paused) delta_ns = 0;

    world->update++;
    world->step_before = world->step;
    world->fraction_before = world->fraction;
    if (!world->frozen) {
        world->listed.count = 0;
        cei_characters_begin_update(world);
    }

    ce_result result = CE_OK;
    world->stepping = true;
    world->update_seconds = world->dt;
    world->ahead_ns -= delta_ns;
    cei_bindings_begin_update(world, delta_ns);
    while (world->ahead_ns < 0 && result == CE_OK && !world->paused) {
        world->ahead_ns += step_ns;
        result = take_step(world, delta_ns);
    }
    if (world->ahead_ns < 0) world->ahead_ns = 0;
    world->stepping = false;
    world->listed_from = 0;
    world->update_seconds = (double)delta_ns / CE_SECOND;
    world->fraction = (float)((double)(step_ns - world->ahead_ns) / (double)step_ns);
    const ce_result shown = cei_bindings_end_update(world);
    if (result == CE_OK && shown == CE_OK) return cei_latch_take(&world->latch);
    return shown == CE_OK ? result : shown;
}

ce_result ce_physics_step(ce_physics *world) {
    CE_TRY(cei_physics_check_edit(world));
    return ce_physics_advance(world, world->desc.step_ns);
}

/* The pose at `fraction` of `step`, which is no earlier than the track's. */
static ce_physics_pose pose_at(const cei_pose_track *track, uint64_t step, float fraction) {
    if (track->step != step) return track->current;
    const ce_physics_pose from = track->previous, to = track->current;
    return (ce_physics_pose){ce_vec2_lerp(from.position, to.position, fraction),
                             to.rotation + (from.rotation - to.rotation) * (1 - fraction)};
}

void cei_track_place(cei_pose_track *track, ce_physics_pose pose) {
    track->current = track->previous = track->drawn_before = pose;
}

void cei_track_move(const ce_physics *world, cei_pose_track *track, ce_physics_pose pose) {
    if (track->update != world->update)
        track->drawn_before = pose_at(track, world->step_before, world->fraction_before);
    track->previous = track->current;
    track->current = pose;
    track->step = world->step;
    track->update = world->update;
}

ce_physics_poses cei_track_get(const ce_physics *world, const cei_pose_track *track) {
    return (ce_physics_poses){
        .current = track->current,
        .previous = track->step == world->step ? track->previous : track->current,
        .drawn = pose_at(track, world->step, world->fraction),
        .drawn_before = track->update == world->update
                            ? track->drawn_before
                            : pose_at(track, world->step_before, world->fraction_before),
    };
}
