/* The profile as a panel over the game. */
#ifndef CEI_PROFILE_OVERLAY_H
#define CEI_PROFILE_OVERLAY_H

#include <ce/frame.h>

#include "profile/profiler.h"

/* All zero at first. Its figures change only a few times a second, so that they can be read. */
typedef struct cei_overlay {
    int64_t refreshed_ns;
    ce_profile profile;
    ce_stats stats, earlier_stats;
} cei_overlay;

/* Adds a pass to the frame, which latches any failure. The simulation owner. */
void cei_overlay_draw(cei_overlay *overlay, cei_profiler *profiler, ce_frame_writer *frame);

#endif
