/* The frames on their way from simulation to platform. slots.h has the rules. */
#ifndef CEI_RUNTIME_FRAMES_H
#define CEI_RUNTIME_FRAMES_H

#include "render/frame.h"
#include "runtime/run.h"
#include "runtime/slots.h"

/* A slot's content, which belongs to whoever has the slot. */
typedef struct cei_prepared {
    cei_frame frame;
    int64_t state_ns; /* When its step ended. */
    int64_t published_ns;
    ce_frame_times times;
} cei_prepared;

typedef struct cei_frames {
    cei_run *run;
    ce_mutex mutex; /* Guards these two. */
    cei_slots slots;
    ce_view newest_view; /* Of the last frame that was published. */
    cei_prepared prepared[CEI_SLOT_COUNT];
} cei_frames;

void cei_frames_init(cei_frames *frames, cei_run *run);
void cei_frames_deinit(cei_frames *frames);

/* Whether a slot is in that state. Any thread. */
bool cei_frames_has(cei_frames *frames, cei_slot_state state);

/* The view that the newest frame was prepared for, or all zero. Any thread. */
ce_view cei_frames_get_newest_view(cei_frames *frames);

/* Simulation takes a free one, or gets NULL, and then publishes or abandons it. */
cei_prepared *cei_frames_acquire(cei_frames *frames);
void cei_frames_publish(cei_frames *frames, cei_prepared *written);
void cei_frames_abandon(cei_frames *frames, cei_prepared *written);

/* The rest is platform's. */

/* The newest, in place of the one that it had; or NULL, and that one stays. */
cei_prepared *cei_frames_take(cei_frames *frames);

/* Gives up the one that it has. */
void cei_frames_drop(cei_frames *frames);

/* Frees the retired slots. The GPU may still be at the first `draws`. */
void cei_frames_recycle(cei_frames *frames, uint64_t draws, ce_gpu_progress progress);

/* Empties them all, once simulation is gone. */
void cei_frames_recycle_all(cei_frames *frames);

#endif
