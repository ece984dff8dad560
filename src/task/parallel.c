#include "task/inside.h"

#include <stdatomic.h>

/* More ranges than threads, so that one slow range does not leave the others idle. */
enum {
    RANGES_FOR_A_THREAD = 4
};

typedef struct loop {
    cei_hub *hub;
    ce_range_function body;
    void *data;
    size_t count, grain, ranges;
    atomic_size_t next;
    atomic_bool failed;
    size_t failed_range; /* These two are guarded by the hub's mutex. */
    cei_error failure;
} loop;

static void keep_failure(loop *shared, size_t range, ce_result result) {
    shared->failed = true;
    ce_mutex_lock(&shared->hub->mutex);
    if (shared->failure.result == CE_OK || range < shared->failed_range) {
        shared->failed_range = range;
        cei_error_capture(&shared->failure, result);
    }
    ce_mutex_unlock(&shared->hub->mutex);
}

/* Ranges are taken in order, and one that is taken is run, so the lowest failure is always found.
 */
static ce_result run_ranges(void *data, ce_context *context) {
    (void)context;
    loop *shared = data;
    while (!shared->failed) {
        const size_t range = shared->next++;
        if (range >= shared->ranges) break;
        const size_t begin = range * shared->grain;
        const size_t end = range + 1 < shared->ranges ? begin + shared->grain : shared->count;
        cei_error_clear();
        const ce_result result = shared->body(shared->data, begin, end);
        if (result != CE_OK) keep_failure(shared, range, result);
    }
    return CE_OK;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The caller is one of the threads that the group's concurrency allows. */
static ce_result recruit(loop *shared, ce_group group, cei_task **helpers, size_t *count) {
    cei_hub *hub = shared->hub;
    cei_lane *lane = NULL;
    CE_TRY(cei_group_find(hub, group, &lane));
    if (!lane || !lane->open || shared->ranges == 0) return CE_OK;
    const size_t wanted =
        smaller((size_t)hub->desc.worker_count, smaller(lane->concurrency, shared->ranges) - 1);
    for (; *count < wanted; ++*count) {
        CE_TRY(cei_job_add(hub, lane, &(ce_work){run_ranges, shared, NULL}, &helpers[*count]));
        helpers[*count]->references++;
    }
    return CE_OK;
}

static void dismiss(cei_hub *hub, cei_task **helpers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (helpers[i]->thread == 0) cei_task_drop(hub, helpers[i]);
    }
    for (size_t i = 0; i < count; i++) {
        cei_wait_until_over(hub, &(cei_wait){.task = helpers[i], .insists = true});
        cei_task_unreference(hub, helpers[i]);
    }
}

static size_t divide_up(size_t count, size_t parts) {
    return count / parts + (count % parts > 0);
}

ce_result cei_parallel_for(cei_hub *hub, ce_group group, size_t count, size_t grain,
                           ce_range_function body, void *data) {
    const size_t threads = (size_t)hub->desc.worker_count + 1;
    if (grain == 0) grain = count ? divide_up(count, threads * RANGES_FOR_A_THREAD) : 1;
    loop shared = {hub, body, data, count, grain, .ranges = divide_up(count, grain)};
    cei_task *helpers[CE_WORKER_LIMIT];
    size_t helper_count = 0;

    ce_mutex_lock(&hub->mutex);
    const ce_result result = recruit(&shared, group, helpers, &helper_count);
    if (result == CE_OK) {
        ce_mutex_unlock(&hub->mutex);
        run_ranges(&shared, NULL);
        ce_mutex_lock(&hub->mutex);
    }
    dismiss(hub, helpers, helper_count);
    ce_mutex_unlock(&hub->mutex);
    return result != CE_OK ? result : cei_error_raise(&shared.failure);
}
