/* The renderer's life, and taking, drawing and recycling frames. Platform's. */
#ifndef CEI_RUNTIME_PLAYBACK_H
#define CEI_RUNTIME_PLAYBACK_H

#include "runtime/pacer.h"
#include "runtime/worker.h"

typedef struct cei_playback {
    cei_run *run;
    const cei_display *display;
    cei_frames *frames;
    cei_simulation *simulation;
    cei_worker *worker;

    bool surface_attempted, renderer_attempted, renderer_started;
    cei_pacer pacer;
    cei_prepared *shown; /* The slot being rendered, or NULL. */
    uint64_t taken_serial, drawn_serial;
    uint64_t drawn_changes; /* The display's, at the last draw. */
    bool in_motion;         /* The last draw stopped short of its frame's state. */
    ce_gpu_progress progress;
} cei_playback;

void cei_playback_init(cei_playback *playback, cei_simulation *simulation, cei_worker *worker);

/* In this order. The last three bear a start that failed. */
ce_result cei_playback_start_renderer(cei_playback *playback);
void cei_playback_start_clock(cei_playback *playback, int64_t now);
void cei_playback_recycle_frames(cei_playback *playback);
void cei_playback_stop_resources(cei_playback *playback);
void cei_playback_stop_renderer(cei_playback *playback);

/* Recycles frames, uploads and deletes resources. Returns whether the renderer still works. */
bool cei_playback_maintain(cei_playback *playback);

/* When a frame that is new could be drawn, and when the next draw is due. */
int64_t cei_playback_get_earliest_time(cei_playback *playback);
int64_t cei_playback_get_due_time(cei_playback *playback);

/* `now` is from the start of the turn, which follows the display's refresh. A later reading would
 * make the picture jitter with the time that the updates took. */
void cei_playback_draw(cei_playback *playback, int64_t now);

/* Makes every upload and finishes every readback now. */
void cei_playback_flush(cei_playback *playback);

/* Draws the last state, uninterpolated, and saves the screenshot, if either was asked for. */
void cei_playback_draw_final_picture(cei_playback *playback);

#endif
