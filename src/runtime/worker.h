/* The simulation owner's thread in concurrent mode. Platform makes the calls. */
#ifndef CEI_RUNTIME_WORKER_H
#define CEI_RUNTIME_WORKER_H

#include "runtime/simulation.h"

/* How far the worker has come. It moves on by itself, but from a stage marked with a wait only
 * when platform sets the next. */
typedef enum cei_worker_stage {
    CEI_WORKER_INITIALIZING,
    CEI_WORKER_AT_GATE, /* Waits. */
    CEI_WORKER_UPDATING,
    CEI_WORKER_HALTED, /* Waits, with the final picture published if one is wanted. */
    CEI_WORKER_CLEANING_UP,
    CEI_WORKER_DONE
} cei_worker_stage;

typedef struct cei_worker {
    cei_simulation *simulation; /* NULL unless the thread has started. */
    ce_thread thread;
    _Atomic(cei_worker_stage) stage;
    atomic_bool frame_wanted; /* Platform took a frame since the last batch. */
    atomic_bool
        batch_pending; /* On the manual clock: platform waits for the batch at `batch_ns`. */
    _Atomic int64_t batch_ns;
} cei_worker;

/* `worker` is zeroed. Join it once it is done. */
ce_result cei_worker_start(cei_worker *worker, cei_simulation *simulation);
void cei_worker_join(cei_worker *worker);

/* Lets it go on from a stage at which it waits. */
void cei_worker_release(cei_worker *worker, cei_worker_stage stage);

void cei_worker_want_frame(cei_worker *worker);
void cei_worker_ask_for_batch(cei_worker *worker, int64_t now);

#endif
