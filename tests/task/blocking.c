/* What blocking costs, and what happens when threads run short. These look into a bare hub, with
 * the test's thread as platform. */
#include "support/await.h"
#include "support/test.h"
#include "task/inside.h"

#include <stdatomic.h>

static cei_hub *hub;
static int platform_wakes; /* Guarded by the hub's mutex. */
static const ce_group default_group;
static atomic_int step;

static void count_wake(void *self) {
    (void)self;
    platform_wakes++;
}

static void fail_test(void *self, ce_result result) {
    (void)self;
    fprintf(stderr, "work failed with %s: %s\n", ce_result_name(result), ce_error_message());
    abort();
}

static void open_hub(int workers) {
    static const ce_allocator allocator;
    static const ce_logger logger;
    platform_wakes = 0;
    step = 0;
    static cei_tracer off;
    assert_ok(
        cei_hub_create(&(cei_hub_desc){NULL, &allocator, &logger, 1, 2, workers, &off}, &hub));
    cei_hub_open(hub, (cei_hub_listener){count_wake, fail_test});
}

static void close_hub(void) {
    cei_hub_close_dispatcher(hub, CE_OWNER_SIMULATION);
    cei_hub_close_dispatcher(hub, CE_OWNER_PLATFORM);
    cei_hub_destroy(hub);
}

static size_t blocked_workers(void) {
    ce_mutex_lock(&hub->mutex);
    const size_t count = hub->blocked_workers;
    ce_mutex_unlock(&hub->mutex);
    return count;
}

static ce_result nothing(void *data, ce_context *context) {
    (void)data, (void)context;
    return CE_OK;
}

static ce_result ask(void *owner, ce_context *context) {
    (void)context;
    return cei_dispatch_and_wait(hub, *(const ce_owner *)owner, &(ce_work){nothing});
}

static void block_workers_on(ce_owner owner, size_t count) {
    static ce_owner owners[] = {CE_OWNER_PLATFORM, CE_OWNER_SIMULATION};
    for (size_t i = 0; i < count; i++)
        assert_ok(cei_job_submit(hub, default_group, &(ce_work){ask, &owners[owner]}, NULL));
    test_await(blocked_workers() == count);
}

static void a_crowd_of_blocked_jobs_costs_a_few_steps_each(void **state) {
    (void)state;
    const size_t crowd = CE_WORKER_LIMIT - 1;
    open_hub(2);
    block_workers_on(CE_OWNER_SIMULATION, crowd);
    cei_hub_serve(hub, CE_OWNER_SIMULATION);
    test_await(!cei_hub_has_jobs(hub));
    ce_mutex_lock(&hub->mutex);
    const cei_effort effort = hub->effort;
    ce_mutex_unlock(&hub->mutex);
    close_hub();
    assert_in_range(effort.wakes, crowd, 3 * crowd);
    assert_in_range(effort.looks, crowd, 4 * crowd);
}

static void a_wait_that_lacks_only_a_thread_reports_the_limit(void **state) {
    (void)state;
    open_hub(2);
    block_workers_on(CE_OWNER_SIMULATION, CE_WORKER_LIMIT);
    ce_task task;
    assert_ok(cei_job_submit(hub, default_group, &(ce_work){nothing}, &task));
    assert_fails(cei_task_wait(hub, task), CE_ERROR_LIMIT, "all 256 worker threads");
    assert_fails(cei_group_drain(hub, default_group), CE_ERROR_DEADLOCK, "needs the waiter");
    cei_hub_serve(hub, CE_OWNER_SIMULATION);
    assert_ok(cei_task_wait(hub, task));
    close_hub();
}

static void a_pool_at_its_limit_goes_on_if_platform_can_serve_it(void **state) {
    (void)state;
    open_hub(2);
    block_workers_on(CE_OWNER_PLATFORM, CE_WORKER_LIMIT);
    ce_task task;
    assert_ok(cei_job_submit(hub, default_group, &(ce_work){nothing}, &task));
    assert_ok(cei_task_wait(hub, task));
    assert_ok(cei_group_drain(hub, default_group));
    close_hub();
}

static ce_result block_at_step_two(void *data, ce_context *context) {
    (void)data;
    step = 1;
    test_await(step == 2);
    return ask(&(ce_owner){CE_OWNER_SIMULATION}, context);
}

static ce_result let_the_other_block(void *data, ce_context *context) {
    (void)data, (void)context;
    step = 2;
    test_await(blocked_workers() == 1);
    return CE_OK;
}

static ce_result reach_step_three(void *data, ce_context *context) {
    (void)data, (void)context;
    step = 3;
    return CE_OK;
}

/* Both workers are busy, so this one runs the first job itself. When that ends there is room for
 * the second, and no thread to take it. */
static ce_result outlast_a_serial_group(void *group, ce_context *context) {
    (void)context;
    const ce_group serial = *(const ce_group *)group;
    ce_task first;
    test_await(step == 1);
    CE_TRY(cei_job_submit(hub, serial, &(ce_work){let_the_other_block}, &first));
    CE_TRY(cei_job_submit(hub, serial, &(ce_work){reach_step_three}, NULL));
    CE_TRY(cei_task_wait(hub, first));
    test_await(step == 3);
    return CE_OK;
}

static void a_place_that_comes_free_in_a_group_gets_a_thread(void **state) {
    (void)state;
    open_hub(2);
    ce_group serial;
    assert_ok(cei_group_create(hub, &(ce_group_desc){.concurrency = 1}, &serial));
    assert_ok(cei_job_submit(hub, default_group, &(ce_work){block_at_step_two}, NULL));
    assert_ok(
        cei_job_submit(hub, default_group, &(ce_work){outlast_a_serial_group, &serial}, NULL));
    test_await(step == 3);
    cei_hub_serve(hub, CE_OWNER_SIMULATION);
    close_hub();
}

static ce_result post_self(void *data, ce_context *context) {
    (void)context;
    step++;
    return cei_dispatch(hub, CE_OWNER_PLATFORM, &(ce_work){post_self, data}, NULL);
}

static void platform_does_not_wake_itself(void **state) {
    (void)state;
    open_hub(1);
    assert_ok(post_self(NULL, NULL));
    cei_hub_serve(hub, CE_OWNER_PLATFORM);
    assert_int_equal(step, 2);
    assert_int_equal(platform_wakes, 0);
    block_workers_on(CE_OWNER_PLATFORM, 1);
    assert_int_equal(platform_wakes, 1);
    cei_hub_serve(hub, CE_OWNER_PLATFORM);
    close_hub();
}

static ce_result await_step_five(void *data, ce_context *context) {
    (void)data, (void)context;
    test_await(step >= 5);
    return CE_OK;
}

static void a_waiting_platform_rests_between_rounds_of_its_own_work(void **state) {
    (void)state;
    open_hub(1);
    ce_task task;
    assert_ok(post_self(NULL, NULL));
    assert_ok(cei_job_submit(hub, default_group, &(ce_work){await_step_five}, &task));
    assert_ok(cei_task_wait(hub, task));
    ce_mutex_lock(&hub->mutex);
    const uint64_t sleeps = hub->effort.sleeps;
    ce_mutex_unlock(&hub->mutex);
    close_hub();
    assert_in_range(step, 5, sleeps + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_of_blocked_jobs_costs_a_few_steps_each),
        cmocka_unit_test(a_wait_that_lacks_only_a_thread_reports_the_limit),
        cmocka_unit_test(a_pool_at_its_limit_goes_on_if_platform_can_serve_it),
        cmocka_unit_test(a_place_that_comes_free_in_a_group_gets_a_thread),
        cmocka_unit_test(platform_does_not_wake_itself),
        cmocka_unit_test(a_waiting_platform_rests_between_rounds_of_its_own_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
