/** @file
 * Threads, mutexes and conditions for a game's own use. */
#ifndef CE_THREAD_H
#define CE_THREAD_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** A thread. It must stay at one address from ce_thread_start() until ce_thread_join(). */
typedef struct ce_thread {
    void (*run)(void *self);
    void *self;
    uintptr_t opaque[2];
} ce_thread;

/** A mutex that is not recursive. It must not move once initialised. */
typedef struct ce_mutex {
    uint64_t opaque[8];
} ce_mutex;

/** A condition variable. It must not move once initialised. */
typedef struct ce_condition {
    uint64_t opaque[8];
} ce_condition;

/** The timeout that never passes. */
#define CE_FOREVER INT64_MAX

/** Runs `run(self)` on a new thread. Debuggers show the first 15 bytes of `name`. */
ce_result ce_thread_start(ce_thread *thread, const char *name, void (*run)(void *self), void *self);

/** Waits for a started thread to end. Call it once, from another thread. */
void ce_thread_join(ce_thread *thread);

/** Takes the place of ce_thread_join(), and does not wait. `thread` must stay until `run` begins.
 */
void ce_thread_detach(ce_thread *thread);

/** How many processor cores the process may use. At least 1. */
int ce_core_count(void);

void ce_mutex_init(ce_mutex *mutex);
void ce_mutex_deinit(ce_mutex *mutex);
void ce_mutex_lock(ce_mutex *mutex);
void ce_mutex_unlock(ce_mutex *mutex);

void ce_condition_init(ce_condition *condition);
void ce_condition_deinit(ce_condition *condition);

/** Unlocks `mutex`, sleeps until a broadcast, and locks it again. It may return early, so call it
 * in a loop. Returns false if `timeout_ns` passed. */
bool ce_condition_wait(ce_condition *condition, ce_mutex *mutex, int64_t timeout_ns);

/** Wakes every thread that waits on `condition`. */
void ce_condition_broadcast(ce_condition *condition);

CE_EXTERN_C_END

#endif
