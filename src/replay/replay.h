/* A run's recording or replay. In a plain run it is all zero, and the calls do nothing. */
#ifndef CEI_REPLAY_REPLAY_H
#define CEI_REPLAY_REPLAY_H

#include "replay/reader.h"
#include "replay/writer.h"

#include <stdatomic.h>

typedef struct cei_replay {
    cei_writer *writer; /* While recording. */
    bool plays;
    atomic_bool stopping; /* The run is. */
    ce_bytes file;
    cei_reader reader; /* Simulation's, but for the unpinned notes. */
    ce_mutex mutex;    /* Guards the reader's notes. */

    /* Simulation's. */
    uint64_t ticks; /* That have begun. */
    bool hashed;
    uint32_t hash;
    cei_error difference; /* The first from the recording. */
} cei_replay;

/* For both, `replay` is zeroed and borrows the allocator and the logger. Deinitialise it even if
 * they fail. */
ce_result cei_replay_open(cei_replay *replay, const ce_allocator *allocator, const char *path);
ce_result cei_replay_record(cei_replay *replay, const ce_allocator *allocator,
                            const ce_logger *logger, const char *path, bool manual_clock,
                            cei_start start);
void cei_replay_deinit(cei_replay *replay);

/* Adds to the recording. Any thread. */
void cei_replay_add(cei_replay *replay, const cei_record *record);

/* As cei_writer_commit(). */
void cei_replay_commit(cei_replay *replay);

/* Records the outcome of a read, a write or a gate, which is `pinned` to its tick if simulation
 * asked. Returns `result`, with its message. Any thread. */
ce_result cei_replay_keep(cei_replay *replay, bool pinned, cei_record_kind kind, const char *name,
                          ce_result result, cei_slice content);

/* In a replay, these two take the next such outcome: the note or NULL, and its result. Any thread.
 */
const cei_note *cei_replay_take_note(cei_replay *replay, bool pinned, cei_record_kind kind,
                                     const char *name);
ce_result cei_replay_recall(cei_replay *replay, bool pinned, cei_record_kind kind, const char *name,
                            cei_slice *content);

/* The rest is simulation's. */

/* Keeps and returns the failure that the run has left the recording. `what` follows the tick's
 * number, and `name` comes before it unless it is empty. */
ce_result cei_replay_differs(cei_replay *replay, cei_slice name, const char *what);

/* The game has stopped the run from a tick. */
void cei_replay_note_quit(cei_replay *replay);

/* Passes the next record of a replay, which is a tick. Returns the first difference so far. */
ce_result cei_replay_begin_tick(cei_replay *replay);

void cei_replay_hash(cei_replay *replay, const void *data, size_t size);

/* Records or compares the tick's hash. Returns the first difference so far. */
ce_result cei_replay_end_tick(cei_replay *replay);

#endif
