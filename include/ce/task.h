/** @file
 * Running work on other threads: dispatching to the platform or simulation thread, jobs on worker
 * threads, and parallel loops. These functions are callable from any thread.
 *
 * A wait that could never end returns CE_ERROR_DEADLOCK, in every run mode. It returns
 * CE_ERROR_LIMIT instead if the only obstacle is that it needs more than CE_WORKER_LIMIT threads.
 * While the platform thread waits in one of these functions, it runs the work that is dispatched to
 * it, unless it is already inside such work.
 *
 * In a context with `no_threads`, as in a browser, the platform thread runs jobs for a few
 * milliseconds in each iteration of the main loop, and waiting for a job runs that job. A job is
 * never interrupted, so keep jobs short. In such a context, a job cannot wait for the simulation
 * thread.
 *
 * Once shutdown has started, a cleanup hook may be joining the game's own threads. If one of those
 * threads then waits for anything that needs the platform or simulation thread, even indirectly
 * through a job, the wait returns CE_ERROR_CLOSED. */
#ifndef CE_TASK_H
#define CE_TASK_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef enum ce_owner {
    /** The platform thread, which runs dispatched work in every iteration of its loop. */
    CE_OWNER_PLATFORM,
    /** The simulation thread, which runs dispatched work before each update. */
    CE_OWNER_SIMULATION
} ce_owner;

typedef struct ce_work {
    ce_result (*run)(void *data, ce_context *context);
    void *data;
    /** Optional. Called exactly once, on any thread: after `run`, or instead of `run` if the work
     * is refused or cancelled. It finishes before any wait for the work returns. */
    void (*dispose)(void *data);
} ce_work;

/** A handle to the result of a piece of work. Zero is the null handle. A context can hold at most
 * 1,048,576 pieces of work that are unfinished or not yet released. */
typedef struct ce_task {
    uint64_t id;
} ce_task;

typedef enum ce_task_state {
    CE_TASK_QUEUED,
    CE_TASK_RUNNING,
    CE_TASK_FINISHED, /**< The work has run, whether or not it succeeded. */
    CE_TASK_CANCELLED
} ce_task_state;

/** A group of jobs that share a concurrency limit and can be waited for together. Zero is the
 * context's default group. */
typedef struct ce_group {
    uint64_t id;
} ce_group;

/** The maximum number of groups in a context at once, including the default group. */
#define CE_GROUP_LIMIT 256

/** The maximum number of worker threads. */
#define CE_WORKER_LIMIT 256

typedef struct ce_group_desc {
    const char *name; /**< The group's name in error messages. */
    /** The group's weight when groups compete for the workers, up to 1000. The default is 1. */
    int share;
    /** The maximum number of the group's jobs that run at once. At 1, they run in order. The
     * default is no limit. The caller of ce_parallel_for() does not count as a job. */
    int concurrency;
} ce_group_desc;

/** Returns true if the caller is running as the thread that `owner` names. In sequential mode one
 * thread plays both roles, so the answer depends on which hook is running. */
bool ce_is_owner(ce_context *context, ce_owner owner);

/** Queues work for the platform or simulation thread. Work runs in the order in which it was
 * queued, and never inside this call. Both queues open when the run begins. Before that, and after
 * they have closed, this returns CE_ERROR_CLOSED.
 *
 * Release `task` when you are done with it. If `task` is NULL, a failure of the work ends the run.
 * The exceptions are CE_ERROR_IO, CE_ERROR_FORMAT, CE_ERROR_NOT_FOUND and CE_ERROR_LIMIT, which are
 * only reported, as by ce_report_problem(). */
ce_result ce_dispatch(ce_context *context, ce_owner owner, const ce_work *work, ce_task *task);

/** Dispatches work, waits for it and returns its result. Whatever this returns, the work has
 * finished or been cancelled, so its data may be on the caller's stack. */
ce_result ce_dispatch_and_wait(ce_context *context, ce_owner owner, const ce_work *work);

/** Queues a job for the worker threads, which are started as they are needed. `task` works as in
 * ce_dispatch(). Jobs are accepted from the creation of the context until shutdown starts, and
 * every accepted job then runs. If a job with no `task` fails before the run, the run fails as it
 * begins. */
ce_result ce_job_submit(ce_context *context, ce_group group, const ce_work *work, ce_task *task);

/** Gets the state of a task without blocking. Once the task has finished, ce_task_wait() returns
 * its result at once. */
ce_result ce_task_poll(ce_context *context, ce_task task, ce_task_state *state);

/** Waits for the work, and returns its result with its error message, or CE_ERROR_CANCELLED. The
 * platform thread may not wait for any dispatched work, and the simulation thread may not wait for
 * work that was dispatched to itself. A refused wait does not affect the work. */
ce_result ce_task_wait(ce_context *context, ce_task task);

/** Cancels work if it is still queued, and otherwise leaves it alone. Use ce_task_poll() to find
 * out which happened. */
ce_result ce_task_cancel(ce_context *context, ce_task task);

/** Releases a task and discards its result. The work still runs. Does nothing for the null
 * handle. */
ce_result ce_task_release(ce_context *context, ce_task task);

/** Creates a group of jobs. */
ce_result ce_group_create(ce_context *context, const ce_group_desc *desc, ce_group *group);

/** Closes a group, so that it refuses new jobs with CE_ERROR_CLOSED. The jobs that it already has
 * still run. */
ce_result ce_group_close(ce_context *context, ce_group group);

/** Waits until the group has no jobs left. */
ce_result ce_group_drain(ce_context *context, ce_group group);

/** Closes a group, waits for its jobs and frees it. Does nothing for the default group. */
ce_result ce_group_destroy(ce_context *context, ce_group group);

/** A callback that processes the items from `begin` up to, but not including, `end`. */
typedef ce_result (*ce_range_function)(void *data, size_t begin, size_t end);

/** Runs a loop in parallel. It splits `count` items into ranges of `grain` items, runs them on the
 * calling thread and the group's workers, and returns when all are done. A `grain` of zero picks a
 * size that suits the number of workers. After a failure no more ranges start, and the result is
 * that of the lowest range that failed. If the group is closed, the calling thread runs every
 * range.
 *
 * The loop uses no more threads than the group's concurrency, including the calling thread.
 * However, the calling thread neither takes nor waits for a slot in the group, so it runs alongside
 * the group's jobs even at a concurrency of 1. To keep the loop from overlapping those jobs, drain
 * the group first or call this from a job. */
ce_result ce_parallel_for(ce_context *context, ce_group group, size_t count, size_t grain,
                          ce_range_function body, void *data);

CE_EXTERN_C_END

#endif
