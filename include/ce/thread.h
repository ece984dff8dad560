/** @file
 * Threads, mutexes and condition variables for a game's own use. */
#ifndef CE_THREAD_H
#define CE_THREAD_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** A thread. The struct must stay at the same address from ce_thread_start() until
 * ce_thread_join(). */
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

/** A timeout that never expires. */
#define CE_FOREVER INT64_MAX

/** Runs `run(self)` on a new thread. Debuggers show the first 15 bytes of `name`. */
ce_result ce_thread_start(ce_thread *thread, const char *name, void (*run)(void *self), void *self);

/** Waits for a started thread to end. Call it once, from another thread. */
void ce_thread_join(ce_thread *thread);

/** Detaches a thread. Call it instead of ce_thread_join() if you do not want to wait. `thread` must
 * stay valid until `run` begins. */
void ce_thread_detach(ce_thread *thread);

/** Returns the number of processor cores that the process may use, which is at least 1. */
int ce_core_count(void);

/** These initialise a mutex, and destroy it when you are done with it. */
void ce_mutex_init(ce_mutex *mutex);
void ce_mutex_deinit(ce_mutex *mutex);

/** Locks a mutex, waiting while another thread holds it. */
void ce_mutex_lock(ce_mutex *mutex);

/** Unlocks a mutex that the calling thread holds. */
void ce_mutex_unlock(ce_mutex *mutex);

/** These initialise a condition variable, and destroy it when you are done with it. */
void ce_condition_init(ce_condition *condition);
void ce_condition_deinit(ce_condition *condition);

/** Unlocks `mutex`, sleeps until a broadcast, and locks `mutex` again. It may wake spuriously, so
 * call it in a loop. Returns false if `timeout_ns` expired. */
bool ce_condition_wait(ce_condition *condition, ce_mutex *mutex, int64_t timeout_ns);

/** Wakes every thread that is waiting on `condition`. */
void ce_condition_broadcast(ce_condition *condition);

CE_EXTERN_C_END

#endif
