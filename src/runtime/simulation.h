/* Updates and preparation. All of it is the simulation owner's. In concurrent mode platform may
 * look too, while the worker waits for it. */
#ifndef CEI_RUNTIME_SIMULATION_H
#define CEI_RUNTIME_SIMULATION_H

#include "input/state.h"
#include "profile/overlay.h"
#include "runtime/display.h"
#include "runtime/frames.h"
#include "runtime/scheduler.h"

typedef struct cei_simulation {
    cei_run *run;
    cei_services *services;
    cei_display *display;
    cei_frames *frames;
    atomic_bool overlay_shown; /* Any thread's. */

    cei_scheduler scheduler;
    ce_input input;
    bool was_paused; /* The game clock, after the last update. */
    ce_view view;
    uint64_t updates;
    int64_t time_ns; /* Without the game clock's pause and scale. */
    uint64_t serial;
    ce_frame_times times; /* Of the last batch. */
    cei_overlay overlay;
    bool attempted, initialized;
    bool unprepared; /* The state is newer than the last frame. */
    bool replay_ended;
    int64_t late_since_ns; /* By the system's clock. Zero unless a replay awaits dispatched work. */
} cei_simulation;

/* simulation.c: the game's hooks */

void cei_simulation_init(cei_simulation *simulation, cei_display *display, cei_frames *frames);

/* In sequential mode, platform's thread acts for simulation only between these two. */
void cei_simulation_enter(const cei_simulation *simulation);
void cei_simulation_leave(const cei_simulation *simulation);

void cei_simulation_start_game(cei_simulation *simulation);
void cei_simulation_end_game(cei_simulation *simulation);

/* One update, with the events that the backlog has `taken`. */
void cei_simulation_update(cei_simulation *simulation, cei_moment moment);

/* Prepares and publishes the current state. Returns false, at once, if no slot is free. */
bool cei_simulation_prepare(cei_simulation *simulation);

/* Whether the last state must be drawn now that updates have ended. */
bool cei_simulation_owes_final_picture(const cei_simulation *simulation);

/* batches.c: which updates run when, by the clock or by a recording */

/* Starts the recording, if there is one, and then the clock. */
void cei_simulation_start_recording(cei_simulation *simulation);
void cei_simulation_start_clock(cei_simulation *simulation, int64_t now);

/* Runs the work and the updates that are due at `now`. Returns whether there were updates. */
bool cei_simulation_advance(cei_simulation *simulation, int64_t now);

#endif
