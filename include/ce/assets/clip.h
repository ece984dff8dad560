/** @file
 * Playing animation clips. Part of ce::assets. Callable from any thread.
 *
 * Everything is computed from a cursor's time, so one large step has the same result as many small
 * ones, and a cursor stays valid when its sheet is reloaded. If a clip is NULL, or its frames are
 * not in its sheet, its current frame is -1 and it never enters a frame. */
#ifndef CE_CLIP_H
#define CE_CLIP_H

#include <ce/assets/animation_sheet.h>

CE_EXTERN_C_BEGIN

/** One entity's playback position in a clip. Zero is the start. */
typedef struct ce_clip_cursor {
    int64_t time_ns;
} ce_clip_cursor;

/** An iterator over the frames that a step entered. `next` and `end` count frames in playing
 * order. */
typedef struct ce_clip_step {
    const ce_clip *clip;
    int64_t next, end;
} ce_clip_step;

typedef struct ce_clip_crossing {
    int frame;       /**< The frame that was entered. */
    int previous;    /**< The frame that was left, or -1 at the start. */
    int64_t time_ns; /**< The cursor's time at that moment. */
    bool looped;     /**< The clip is back on the frame that it started with. */
} ce_clip_crossing;

/** Advances a cursor, and returns the frames that it entered. The cost does not depend on the size
 * of the step. A negative delta counts as zero. The first step longer than zero also enters the
 * first frame. */
ce_clip_step ce_clip_advance(const ce_clip *clip, ce_clip_cursor *cursor, int64_t delta_ns);

/** Sets `crossing` to the step's next frame change. Returns false if there are no more. */
bool ce_clip_step_next(ce_clip_step *step, ce_clip_crossing *crossing);

/** Returns the index, within the sheet, of the frame that shows at the cursor. */
int ce_clip_frame(const ce_clip *clip, ce_clip_cursor cursor);

/** Returns a sprite of the frame that shows at the cursor, as ce_animation_sheet_sprite() does. */
ce_sprite ce_clip_sprite(const ce_clip *clip, ce_clip_cursor cursor, ce_vec2 position,
                         unsigned flips);

/** Returns the clip's duration with all its repeats, or the duration of one loop if it loops
 * forever. */
int64_t ce_clip_duration_ns(const ce_clip *clip);

/** Returns true once the final frame has shown for its full duration. A clip that loops forever
 * never finishes. */
bool ce_clip_is_finished(const ce_clip *clip, ce_clip_cursor cursor);

CE_EXTERN_C_END

#endif
