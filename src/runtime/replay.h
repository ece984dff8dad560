/* A context's recording or replay.
 *
 *   replay.c        its life, and the calls of ce/replay.h
 *   replay_ticks.c  its part in a run, which runtime.h declares
 */
#ifndef CEI_RUNTIME_REPLAY_H
#define CEI_RUNTIME_REPLAY_H

#include <ce/context.h>
#include <ce/replay.h>

#include "replay/reader.h"
#include "replay/writer.h"

/* All zero in a plain run. */
typedef struct cei_replay {
    cei_writer *writer; /* While recording. */
    bool plays;
    ce_bytes file;
    cei_reader reader; /* Simulation's, but for the unpinned notes. */
    ce_mutex mutex;    /* Guards the reader's notes. */

    /* Simulation's. */
    uint64_t ticks; /* That have begun. */
    bool hashed;
    uint32_t hash;
    int64_t late_since_ns; /* By the system's clock. Zero unless dispatched work is awaited. */
    cei_error difference;  /* The first from the recording. */
    bool ended;
} cei_replay;

/* Settles the seed in `desc`, and takes a replay's size. `replay` is zeroed, and borrows `desc`.
 * Deinitialise it even if this fails. */
ce_result cei_replay_init(cei_replay *replay, ce_context_desc *desc);
void cei_replay_deinit(cei_replay *replay);

/* Keeps and returns the failure that the run has left the recording. `what` follows the tick's
 * number, and `name` comes before it unless it is empty. Simulation. */
ce_result cei_replay_differs(cei_replay *replay, cei_slice name, const char *what);

/* The game has stopped the run from a tick. Simulation. */
void cei_replay_note_quit(cei_replay *replay);

#endif
