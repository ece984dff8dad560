#include "steps.h"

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

void cei_track_move(const cei_steps *steps, cei_pose_track *track, ce_physics_pose pose) {
    if (track->update != steps->update)
        track->drawn_before = pose_at(track, steps->step_before, steps->fraction_before);
    track->previous = track->current;
    track->current = pose;
    track->step = steps->step;
    track->update = steps->update;
}

ce_physics_poses cei_track_get(const cei_steps *steps, const cei_pose_track *track) {
    return (ce_physics_poses){
        .current = track->current,
        .previous = track->step == steps->step ? track->previous : track->current,
        .drawn = pose_at(track, steps->step, steps->fraction),
        .drawn_before = track->update == steps->update
                            ? track->drawn_before
                            : pose_at(track, steps->step_before, steps->fraction_before),
    };
}
