/* A runtime is the parts of a run. Each owns its state, and calls only those above it:
 *
 *   run          the options, the stage, the failures and the stop
 *   services     the callbacks beside the hooks, and closing
 *   frames       the slots between simulation and platform
 *   display      polling, the view and the window's settings
 *   simulation   updates and preparation, on whichever thread owns them
 *   worker       the simulation owner's loop in concurrent mode
 *   playback     the renderer, and drawing frames
 *
 * Three files drive them: platform.c is platform's loop, lifecycle.c has the order of starting and
 * stopping, and runtime.c has the other public calls. */
#ifndef CEI_RUNTIME_RUNTIME_H
#define CEI_RUNTIME_RUNTIME_H

#include "runtime/playback.h"

struct ce_runtime {
    cei_run run;
    cei_services services;
    cei_frames frames;
    cei_display display;
    cei_simulation simulation;
    cei_worker worker;
    cei_playback playback;

    ce_path screenshot_path, stats_path, trace_path; /* The run's options point here. */
    bool game_attempted;                             /* lifecycle.c's. */
    bool may_refresh; /* platform.c's: it is in the poll of a turn that sets its own pace. */
};

/* platform.c. The platform owner. */

/* Notices signals, and polls the display once the renderer has started. */
void cei_platform_poll(ce_runtime *runtime);

/* One turn of the loop, and the sleep after it. */
void cei_platform_turn(ce_runtime *runtime);

/* One turn of a host's loop. It waits up to `patience_ns` for a frame that is made for the
 * display's view, and returns whether it drew one. */
bool cei_platform_turn_for_host(ce_runtime *runtime, int64_t patience_ns);

/* Both keep the window, the resources and the dispatcher served meanwhile. */
void cei_platform_await_worker(ce_runtime *runtime, cei_worker_stage stage);
void cei_platform_await_jobs(ce_runtime *runtime);

#endif
