/* Where a world is in time, and the poses that follow from that. */
#ifndef CEI_PHYSICS_STEPS_H
#define CEI_PHYSICS_STEPS_H

#include <ce/physics/physics_world.h>

typedef struct cei_steps {
    int64_t step_ns;
    double dt;
    int64_t ahead_ns; /* Of the updates' time. */
    uint64_t step, update;
    float fraction;
    uint64_t step_before; /* These two are as the previous update left them. */
    float fraction_before;
    double update_seconds; /* For how long a force acts. */
    bool paused;
    bool frozen; /* The game clock stands still, so what the last step found is held back. */
} cei_steps;

/* The poses that drawing needs. One that did not move in a step is not written to. */
typedef struct cei_pose_track {
    ce_physics_pose current, previous, drawn_before;
    uint64_t step, update; /* In which it last moved. */
} cei_pose_track;

void cei_track_place(cei_pose_track *track, ce_physics_pose pose);
void cei_track_move(const cei_steps *steps, cei_pose_track *track, ce_physics_pose pose);
ce_physics_poses cei_track_get(const cei_steps *steps, const cei_pose_track *track);

#endif
