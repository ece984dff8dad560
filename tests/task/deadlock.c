/* A wait is a chain of links, such as "a job that waits for platform". Each chain is started from a
 * hook, and must end as the table says in both modes and with any number of workers. */
#include "os/thread_id.h"
#include "support/rig.h"

typedef enum origin {
    FROM_INIT_PLATFORM,
    FROM_READY,
    FROM_MAINTENANCE,
    FROM_UPDATE,
    FROM_QUIESCE
} origin;

/* P and S wait for work on an owner, J for a job, and 1 for a job of a group that runs one at a
 * time. D drains that group. F is a parallel loop, which goes on with the chain on a
 * worker. B starts platform work that keeps queueing itself, and R a job that does. A drains the
 * default group. */
static const struct chain {
    origin from;
    const char *links;
    ce_result result;
} chains[] = {
    {FROM_READY, "S", CE_ERROR_DEADLOCK},
    {FROM_READY, "JS", CE_ERROR_DEADLOCK},
    {FROM_READY, "JP", CE_OK},
    {FROM_QUIESCE, "P", CE_ERROR_DEADLOCK},
    {FROM_INIT_PLATFORM, "S", CE_ERROR_DEADLOCK},
    {FROM_INIT_PLATFORM, "JJS", CE_ERROR_DEADLOCK},
    {FROM_INIT_PLATFORM, "FP", CE_OK},
    {FROM_MAINTENANCE, "P", CE_ERROR_DEADLOCK},
    {FROM_MAINTENANCE, "S", CE_ERROR_DEADLOCK},
    {FROM_MAINTENANCE, "JS", CE_ERROR_DEADLOCK},
    {FROM_MAINTENANCE, "JPJ", CE_OK},
    {FROM_UPDATE, "P", CE_OK},
    {FROM_UPDATE, "JP", CE_OK},
    {FROM_UPDATE, "PJ", CE_OK},
    {FROM_UPDATE, "JPJJ", CE_OK},
    {FROM_UPDATE, "1J", CE_OK},
    {FROM_UPDATE, "S", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "JS", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "PS", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "PP", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "PJP", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "FS", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "1D", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "1JD", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "1PD", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "11", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "BJP", CE_OK},
    {FROM_UPDATE, "BJS", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "BFS", CE_ERROR_DEADLOCK},
    {FROM_INIT_PLATFORM, "BJS", CE_ERROR_DEADLOCK},
    {FROM_UPDATE, "JRA", CE_ERROR_DEADLOCK},
};

static const struct chain *chain;
static ce_group serial;
static atomic_int outcome;
static atomic_bool started, helper_began;
static _Atomic uintptr_t loop_caller;

static ce_result follow(void *links, ce_context *context);

/* Either thread may get either range, and the worker may get both. */
static ce_result follow_on_helper(void *links, size_t begin, size_t end) {
    (void)begin, (void)end;
    if (cei_thread_id() == loop_caller) {
        test_await(helper_began);
        return CE_OK;
    }
    return atomic_exchange(&helper_began, true) ? CE_OK : follow(links, rig.context);
}

static ce_result keep_platform_busy(void *data, ce_context *context) {
    if (outcome != -1) return CE_OK;
    return ce_dispatch(context, CE_OWNER_PLATFORM, &(ce_work){keep_platform_busy, data}, NULL);
}

static ce_result keep_workers_busy(void *data, ce_context *context) {
    if (outcome != -1) return CE_OK;
    const ce_result result =
        ce_job_submit(context, (ce_group){0}, &(ce_work){keep_workers_busy, data}, NULL);
    return result == CE_ERROR_CLOSED ? CE_OK : result;
}

static ce_result follow(void *links, ce_context *context) {
    const char link = *(const char *)links;
    const ce_work rest = {follow, (char *)links + 1};
    if (link == 'P' || link == 'S')
        return ce_dispatch_and_wait(context, link == 'P' ? CE_OWNER_PLATFORM : CE_OWNER_SIMULATION,
                                    &rest);
    if (link == 'B' || link == 'R') {
        CE_TRY(link == 'B' ? keep_platform_busy(NULL, context) : keep_workers_busy(NULL, context));
        return follow(rest.data, context);
    }
    if (link == 'D' || link == 'A')
        return ce_group_drain(context, link == 'D' ? serial : (ce_group){0});
    if (link == 'F') {
        loop_caller = cei_thread_id();
        return ce_parallel_for(context, (ce_group){0}, 2, 1, follow_on_helper, rest.data);
    }
    if (link == '\0') return CE_OK;
    ce_task task;
    CE_TRY(ce_job_submit(context, link == '1' ? serial : (ce_group){0}, &rest, &task));
    return ce_task_wait(context, task);
}

static ce_result start_from(origin here) {
    if (chain->from == here && !atomic_exchange(&started, true))
        outcome = (int)follow((void *)chain->links, rig.context);
    return CE_OK;
}

#define HOOK(name, argument, here)                       \
    static ce_result name(void *self, argument unused) { \
        (void)self, (void)unused;                        \
        return start_from(here);                         \
    }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
HOOK(init_platform, ce_context *, FROM_INIT_PLATFORM)
HOOK(ready, ce_milestone, FROM_READY)
HOOK(maintain, ce_context *, FROM_MAINTENANCE)
HOOK(update, ce_tick *, FROM_UPDATE)
HOOK(quiesce, ce_context *, FROM_QUIESCE)
// NOLINTEND(bugprone-macro-parentheses)

static void run_chain(ce_run_mode mode, int workers, bool real_time) {
    outcome = -1;
    started = helper_began = false;
    assert_ok(rig_create(&(rig_desc){
        .context = {.worker_count = workers, .clock.now = real_time ? rig_real_time : NULL},
        .runtime = {mode, {CE_TIMING_FIXED, .step_ns = 100000}},
        .hooks = {.init_platform = init_platform, .update = update, .quiesce = quiesce}}));
    assert_ok(ce_group_create(rig.context, &(ce_group_desc){.concurrency = 1}, &serial));
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.reach_milestone = ready}, NULL));
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.maintain = maintain}, NULL));
    assert_ok(ce_runtime_begin(rig.runtime));
    test_await((rig_step(1), outcome != -1 || chain->from == FROM_QUIESCE));
    rig_end();
    /* A simulation thread is free to finish this one before platform has begun to wait. */
    const bool may_finish = mode == CE_RUN_CONCURRENT && chain->from == FROM_MAINTENANCE &&
                            strcmp(chain->links, "JS") == 0;
    if (outcome != (int)chain->result && !(may_finish && outcome == CE_OK))
        fail_msg("%s from hook %d with %d workers gave %s", chain->links, chain->from, workers,
                 ce_result_name(outcome));
}

static void a_wait_fails_only_if_it_could_never_end(void **state) {
    for (chain = chains; chain < chains + CE_COUNT_OF(chains); chain++) {
        for (int round = 0; round < 12; round++)
            run_chain(test_mode(state), 1 + round % 3, round % 2);
    }
}

/* The only worker is taken by a job that waits for the next update, and this update needs a job. */
static ce_result wait_behind_a_waiter(void *self, ce_tick *tick) {
    (void)self;
    if (tick->index > 0) return CE_OK;
    CE_TRY(ce_job_submit(tick->context, (ce_group){0}, &(ce_work){follow, "S"}, &(ce_task){0}));
    return follow("J", tick->context);
}

static void a_blocked_job_does_not_starve_the_others(void **state) {
    rig_begin(&(rig_desc){.context.worker_count = 1,
                          .runtime.mode = test_mode(state),
                          .hooks.update = wait_behind_a_waiter});
    rig_step(2);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_wait_fails_only_if_it_could_never_end),
        in_both_modes(a_blocked_job_does_not_starve_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
