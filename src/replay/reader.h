/* A recording in memory, all of which is checked before any is played. Pure. */
#ifndef CEI_REPLAY_READER_H
#define CEI_REPLAY_READER_H

#include "replay/format.h"

/* The place of a note that belongs to no tick. */
#define CEI_UNPINNED UINT64_MAX

typedef struct cei_filed_note {
    uint64_t place; /* How many ticks had begun. */
    cei_record_kind kind;
    cei_note note;
    size_t given; /* Of the first that has this place, kind and name: how many of them are taken. */
    bool taken;
} cei_filed_note;

typedef struct cei_reader {
    const ce_allocator *allocator;
    uint32_t format;
    cei_start start;
    cei_recorded_timing timing;
    ce_view first_view;
    uint64_t tick_count;
    bool cut; /* Its end is missing. */

    cei_slice steps;                /* The records from the next step on. */
    CE_ARRAY(cei_filed_note) notes; /* By place, kind, name and then order. */
    size_t checked;                 /* The notes before this are all taken. */
} cei_reader;

/* `reader` is zeroed, and borrows `allocator` and `file`. Close it even if this fails. */
ce_result cei_reader_open(cei_reader *reader, const ce_allocator *allocator, cei_slice file);
void cei_reader_close(cei_reader *reader);

/* The next record of a view, work, tick or hash, or else an end. It stays the next until passed. */
cei_record cei_reader_peek(cei_reader *reader);
void cei_reader_pass(cei_reader *reader);

/* The oldest such note that is not yet taken, or NULL. */
const cei_note *cei_reader_take_note(cei_reader *reader, uint64_t place, cei_record_kind kind,
                                     const char *name);

/* A note up to `place` that was never taken, or NULL. */
const cei_filed_note *cei_reader_find_left_over(cei_reader *reader, uint64_t place);

#endif
