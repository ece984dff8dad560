/** @file
 * Playing clips. Part of ce::assets. Any thread.
 *
 * All follows from a cursor's time, so one large step equals many small ones, and a cursor stays
 * good when its sheet is loaded again. A clip that is NULL, or whose frames are not its sheet's,
 * has the frame -1 and crosses none. */
#ifndef CE_CLIP_H
#define CE_CLIP_H

#include <ce/assets/animation_sheet.h>

CE_EXTERN_C_BEGIN

/** Where one entity is in a clip. Zero is the start. */
typedef struct ce_clip_cursor {
    int64_t time_ns;
} ce_clip_cursor;

/** The frames that a step entered and that are not yet read. They are numbered as they play. */
typedef struct ce_clip_step {
    const ce_clip *clip;
    int64_t next, end;
} ce_clip_step;

typedef struct ce_clip_crossing {
    int frame;       /**< That was entered. */
    int previous;    /**< That was left, or -1 at the start. */
    int64_t time_ns; /**< Of the cursor at that moment. */
    bool looped;     /**< The clip is back on the frame that it started with. */
} ce_clip_crossing;

/** Moves the cursor on, at a cost that does not grow with the step. A negative delta counts as
 * zero. The first step that takes any time also enters the first frame. */
ce_clip_step ce_clip_advance(const ce_clip *clip, ce_clip_cursor *cursor, int64_t delta_ns);

/** Takes the step's next crossing, or returns false. */
bool ce_clip_step_next(ce_clip_step *step, ce_clip_crossing *crossing);

/** The frame of the sheet that shows. */
int ce_clip_frame(const ce_clip *clip, ce_clip_cursor cursor);

/** That frame, as ce_animation_sheet_sprite() gives it. */
ce_sprite ce_clip_sprite(const ce_clip *clip, ce_clip_cursor cursor, ce_vec2 position,
                         unsigned flips);

/** The time of all its repeats. For a clip that plays for ever, that of one loop. */
int64_t ce_clip_duration_ns(const ce_clip *clip);

/** Whether the final frame has had its time. Never so for a clip that plays for ever. */
bool ce_clip_is_finished(const ce_clip *clip, ce_clip_cursor cursor);

CE_EXTERN_C_END

#endif
