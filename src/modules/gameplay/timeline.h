/* The steps of one tween, laid out in time. What they show follows from the elapsed time alone, so
 * one long update gives what many short ones would. */
#ifndef CEI_GAMEPLAY_TIMELINE_H
#define CEI_GAMEPLAY_TIMELINE_H

#include <ce/gameplay/tween.h>

#include "base/slot_table.h"

/* No time passes this, so two of them can be added. */
#define CEI_TWEEN_TIME_LIMIT (INT64_MAX / 4)

/* A step. Links are an index plus one, or zero. Steps of one kind and node are a "channel". */
typedef struct cei_cue {
    uint64_t handle;
    uint32_t next;
    uint32_t before; /* In its channel. */
    int64_t start, end;
    int64_t until; /* When a later step of its channel starts. */
    double shown;  /* The fraction that it last wrote, or -1. */
    ce_node node;
    ce_tween_value from, to;
    int event;
    uint8_t kind, ease;
    bool has_from, relative;
    bool begun;  /* `from` and `to` are final. */
    bool broken; /* Its node cannot be changed. */
} cei_cue;

typedef CEI_SLOT_TABLE(cei_cue) cei_cues;

typedef struct cei_timeline {
    uint32_t first;
    uint32_t event_count; /* Of its steps. */
    int64_t length;       /* Of one pass. */
    int64_t period;       /* Twice that for a yoyo. */
    int64_t rounds;       /* INT64_MAX is forever. */
    int64_t total;        /* INT64_MAX is forever. */
    int64_t time;         /* It is negative during the first delay. */
    int64_t delay;
    bool has_advanced;
    bool has_cuts; /* A step other than the first of its channel has its own start. */
    ce_tween_value value, previous;
} cei_timeline;

/* Checks the times and values of `desc`, but not its nodes. A failure leaves no cue behind. */
ce_result cei_timeline_make(cei_timeline *timeline, cei_cues *cues, const ce_allocator *allocator,
                            const ce_tween_desc *desc);
void cei_timeline_free(cei_timeline *timeline, cei_cues *cues);

/* Writes the values for its time. `scene` may be NULL. A step whose node cannot be changed is
 * reported as a problem, and left out from then on. */
void cei_timeline_show(cei_timeline *timeline, cei_cues *cues, ce_context *context,
                       ce_scene *scene);

/* Call it after cei_timeline_show(). Where a position or a held value has jumped since the time
 * `before`, as when a round starts again, it keeps that from being interpolated. */
void cei_timeline_mark_jumps(cei_timeline *timeline, const cei_cues *cues, ce_scene *scene,
                             int64_t before);

/* How many times the cue has ended by `time`, on the way forwards. */
int64_t cei_timeline_count_ends(const cei_timeline *timeline, const cei_cue *cue, int64_t time);

static inline cei_cue *cei_cue_at(const cei_cues *cues, uint32_t link) {
    return link ? &cues->items[link - 1] : NULL;
}

#endif
