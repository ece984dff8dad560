/* Who has each frame slot. Pure: the caller holds the lock, and does the work outside it.
 *
 *   Free -> Writing -> Ready -> Rendering -> Retired -> Recycling -> Free
 *              \          \-----------------^
 *               \--------------------------/
 *
 * Writing is the simulation owner's, Rendering is platform's, and the rest wait. Recycling is
 * platform's too, unless the writer reclaims a Ready slot as it publishes the next. */
#ifndef CEI_RUNTIME_SLOTS_H
#define CEI_RUNTIME_SLOTS_H

#include <stdbool.h>

enum {
    CEI_SLOT_COUNT = 3,
    CEI_NO_SLOT = -1
};

typedef enum cei_slot_state {
    CEI_SLOT_FREE,
    CEI_SLOT_WRITING,
    CEI_SLOT_READY,
    CEI_SLOT_RENDERING,
    CEI_SLOT_RETIRED,
    CEI_SLOT_RECYCLING
} cei_slot_state;

/* All are free when zeroed. Set `count` to 1 or CEI_SLOT_COUNT. */
typedef struct cei_slots {
    cei_slot_state states[CEI_SLOT_COUNT];
    int count;
    int next; /* Where the search for a free slot starts. */
} cei_slots;

/* The slot in `state`, or CEI_NO_SLOT. */
int cei_slots_find(const cei_slots *slots, cei_slot_state state);

/* A free slot to write, or CEI_NO_SLOT. Slots take turns, so all reach their working size in the
 * first frames and none allocates later. */
int cei_slots_acquire(cei_slots *slots);

/* Makes a written slot the ready one. Returns whether that superseded another. */
bool cei_slots_publish(cei_slots *slots, int slot);

/* The ready slot, for the writer to recycle; or CEI_NO_SLOT. Publish under the same lock. */
int cei_slots_reclaim(cei_slots *slots);

/* Gives up a slot whose writing failed. */
void cei_slots_abandon(cei_slots *slots, int slot);

/* The ready slot, which replaces the one being rendered; or CEI_NO_SLOT, and that one stays. */
int cei_slots_take(cei_slots *slots);

/* Retires the slot being rendered with none to replace it. */
void cei_slots_drop(cei_slots *slots);

/* A retired slot to recycle, or CEI_NO_SLOT. */
int cei_slots_begin_recycling(cei_slots *slots);
void cei_slots_end_recycling(cei_slots *slots, int slot);

#endif
