/* A thread of the game's own is in a wait, and a cleanup hook joins it. */
#include "support/rig.h"

typedef enum joiner {
    AT_SHUTDOWN_STARTING,
    IN_DEINIT_SIMULATION,
    IN_QUIESCE
} joiner;

typedef struct errand {
    ce_result (*wait)(void *data, ce_context *context);
    ce_result (*job)(void *data, ce_context *context); /* Submitted first. */
    ce_result result;
    int favours; /* That an owner has done by the end of the run. */
} errand;

static struct own_thread {
    const errand *errand;
    joiner joiner;
    bool waits_late; /* It starts to wait within the joining hook, and not before the stop. */
    ce_thread thread;
    ce_task job;
    atomic_bool waiting, helped, joining;
    atomic_int result, favours;
} own;

static _Thread_local bool on_own_thread;

static ce_result do_favour(void *data, ce_context *context) {
    (void)data, (void)context;
    own.favours++;
    return CE_OK;
}

static ce_result ask_platform(void *data, ce_context *context) {
    return ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &(ce_work){do_favour, data});
}

static ce_result ask_simulation(void *data, ce_context *context) {
    return ce_dispatch_and_wait(context, CE_OWNER_SIMULATION, &(ce_work){do_favour, data});
}

static ce_result await_dispatched(void *data, ce_context *context) {
    ce_task task;
    CE_TRY(ce_dispatch(context, CE_OWNER_PLATFORM, &(ce_work){do_favour, data}, &task));
    return ce_task_wait(context, task);
}

static ce_result await_job(void *data, ce_context *context) {
    (void)data;
    return ce_task_wait(context, own.job);
}

static ce_result drain(void *data, ce_context *context) {
    (void)data;
    return ce_group_drain(context, (ce_group){0});
}

static ce_result linger(void *data, ce_context *context) {
    (void)data, (void)context;
    test_await(own.joining);
    ce_time_sleep(CE_MILLISECOND);
    return CE_OK;
}

static ce_result ask_platform_late(void *data, ce_context *context) {
    linger(data, context);
    return ask_platform(data, context);
}

static ce_result ask_from_a_worker(void *context, size_t begin, size_t end) {
    (void)begin, (void)end;
    if (on_own_thread) {
        test_await(own.helped);
        return CE_OK;
    }
    own.helped = true;
    return ask_platform_late(NULL, context);
}

static ce_result loop(void *data, ce_context *context) {
    (void)data;
    return ce_parallel_for(context, (ce_group){0}, 2, 1, ask_from_a_worker, context);
}

static void run_own_thread(void *data) {
    on_own_thread = true;
    test_await(!own.waits_late || own.joining);
    own.waiting = true;
    own.result = (int)own.errand->wait(data, rig.context);
}

static ce_result join_from(joiner here) {
    if (own.joiner != here) return CE_OK;
    own.joining = true;
    test_await(own.result != -1);
    ce_thread_join(&own.thread);
    return CE_OK;
}

static ce_result reach_milestone(void *self, ce_milestone milestone) {
    (void)self;
    return milestone == CE_MILESTONE_SHUTDOWN_STARTING ? join_from(AT_SHUTDOWN_STARTING) : CE_OK;
}

static ce_result deinit_simulation(void *self, ce_context *context) {
    (void)self, (void)context;
    return join_from(IN_DEINIT_SIMULATION);
}

static ce_result quiesce(void *self, ce_context *context) {
    (void)self, (void)context;
    return join_from(IN_QUIESCE);
}

/* Platform serves while a concurrent simulation halts, and may run work before its wait begins. */
static bool may_be_served(ce_run_mode mode, const errand *chosen, bool late) {
    if (chosen->wait == ask_platform) return mode == CE_RUN_CONCURRENT && !late;
    return chosen->wait == await_dispatched && (mode == CE_RUN_CONCURRENT || !late);
}

static void run(ce_run_mode mode, const errand *chosen, joiner where, bool late) {
    own = (struct own_thread){chosen, where, late, .result = -1};
    rig_begin(&(rig_desc){.runtime.mode = mode,
                          .hooks = {.deinit_simulation = deinit_simulation, .quiesce = quiesce}});
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.reach_milestone = reach_milestone},
                                NULL));
    if (chosen->job)
        assert_ok(ce_job_submit(rig.context, (ce_group){0}, &(ce_work){chosen->job}, &own.job));
    assert_ok(ce_thread_start(&own.thread, "own", run_own_thread, NULL));
    test_await(late || (chosen->wait == loop ? own.helped : own.waiting));
    if (!late) ce_time_sleep(2 * CE_MILLISECOND); /* Time to block. */
    rig_end();
    const bool served_in_time = own.result == CE_OK && may_be_served(mode, chosen, late);
    if (!served_in_time)
        assert_string_equal(ce_result_name(own.result), ce_result_name(chosen->result));
    assert_int_equal(own.favours, served_in_time ? 1 : chosen->favours);
}

static void run_everywhere(ce_run_mode mode, errand chosen) {
    for (joiner where = AT_SHUTDOWN_STARTING; where <= IN_QUIESCE; where++) {
        run(mode, &chosen, where, false);
        run(mode, &chosen, where, true);
    }
}

static void its_wait_for_an_owner_is_refused(void **state) {
    run_everywhere(test_mode(state), (errand){ask_platform, NULL, CE_ERROR_CLOSED, 0});
    run_everywhere(test_mode(state), (errand){ask_simulation, NULL, CE_ERROR_CLOSED, 0});
    run_everywhere(test_mode(state), (errand){await_dispatched, NULL, CE_ERROR_CLOSED, 1});
}

static void so_is_its_wait_for_a_job_that_waits_for_platform(void **state) {
    for (joiner where = AT_SHUTDOWN_STARTING; where <= IN_QUIESCE; where++) {
        /* A job that a serving platform has finished keeps nobody waiting. */
        if (where == IN_DEINIT_SIMULATION && test_mode(state) == CE_RUN_CONCURRENT) continue;
        for (int late = 0; late < 2; late++) {
            run(test_mode(state), &(errand){await_job, ask_platform_late, CE_ERROR_CLOSED, 1},
                where, late);
            run(test_mode(state), &(errand){drain, ask_platform_late, CE_ERROR_CLOSED, 1}, where,
                late);
        }
        run(test_mode(state), &(errand){loop, NULL, CE_ERROR_CLOSED, 0}, where, false);
    }
}

static void it_may_still_wait_for_a_job_that_needs_no_owner(void **state) {
    run_everywhere(test_mode(state), (errand){await_job, linger, CE_OK, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(its_wait_for_an_owner_is_refused),
        in_both_modes(so_is_its_wait_for_a_job_that_waits_for_platform),
        in_both_modes(it_may_still_wait_for_a_job_that_needs_no_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
