#include "support/journal.h"
#include "support/rig.h"

static const ce_group default_group;
static atomic_int running, most_running, done;
static atomic_bool released;

static void create(int workers) {
    running = most_running = done = 0;
    released = false;
    journal_clear();
    assert_ok(rig_create(&(rig_desc){.context.worker_count = workers}));
}

static ce_group create_group(int share, int concurrency) {
    ce_group group;
    assert_ok(ce_group_create(rig.context, &(ce_group_desc){"test", share, concurrency}, &group));
    return group;
}

static ce_result hold(void *data, ce_context *context) {
    (void)data, (void)context;
    const int now = ++running;
    for (int most = most_running;
         now > most && !atomic_compare_exchange_weak(&most_running, &most, now);) {
    }
    test_await(released);
    running--;
    done++;
    return CE_OK;
}

static ce_result note(void *word, ce_context *context) {
    (void)context;
    journal_add("%s", (const char *)word);
    return CE_OK;
}

static void submit(ce_group group, ce_result (*run)(void *, ce_context *), void *data, int count) {
    for (int i = 0; i < count; i++)
        assert_ok(ce_job_submit(rig.context, group, &(ce_work){run, data}, NULL));
}

static void workers_start_only_as_needed(void **state) {
    (void)state;
    create(3);
    assert_int_equal(test_count_threads("ce worker"), 0);
    submit(default_group, hold, NULL, 1);
    assert_int_equal(test_count_threads("ce worker"), 1);
    submit(default_group, hold, NULL, 9);
    test_await(running == 3);
    assert_int_equal(test_count_threads("ce worker"), 3);
    released = true;
    rig_destroy();
    assert_int_equal(done, 10);
    assert_int_equal(most_running, 3);
}

static void a_full_group_leaves_the_other_workers_free(void **state) {
    (void)state;
    create(4);
    const ce_group pair = create_group(1, 2);
    submit(pair, hold, NULL, 6);
    test_await(running == 2);
    submit(default_group, note, "other", 3);
    assert_ok(ce_group_drain(rig.context, default_group));
    assert_int_equal(journal_count("other"), 3);
    released = true;
    assert_ok(ce_group_drain(rig.context, pair));
    assert_true(done == 6 && most_running == 2);
    rig_destroy();
}

static void a_group_of_one_keeps_its_order(void **state) {
    (void)state;
    create(4);
    const ce_group serial = create_group(1, 1);
    char *const words[] = {"a", "b", "c", "d", "e", "f"};
    for (size_t i = 0; i < CE_COUNT_OF(words); i++) submit(serial, note, words[i], 1);
    assert_ok(ce_group_destroy(rig.context, serial));
    assert_string_equal(journal_text(), "a b c d e f");
    assert_fails(ce_group_drain(rig.context, serial), CE_ERROR_STALE_HANDLE, "already released");
    rig_destroy();
}

static void groups_take_turns_by_their_share(void **state) {
    (void)state;
    create(1);
    submit(default_group, hold, NULL, 1);
    test_await(running == 1);
    const ce_group small = create_group(1, 0);
    const ce_group large = create_group(4, 0);
    submit(small, note, "s", 4);
    submit(large, note, "L", 8);
    released = true;
    rig_destroy();
    assert_string_equal(journal_text(), "s L L L L s L L L L s s");
}

static void a_closed_group_refuses_new_jobs_and_finishes_old_ones(void **state) {
    (void)state;
    create(1);
    const ce_group group = create_group(0, 0);
    submit(group, hold, NULL, 3);
    assert_ok(ce_group_close(rig.context, group));
    assert_fails(ce_job_submit(rig.context, group, &(ce_work){hold}, NULL), CE_ERROR_CLOSED,
                 "'test'");
    released = true;
    assert_ok(ce_group_drain(rig.context, group));
    assert_int_equal(done, 3);
    assert_fails(ce_group_create(rig.context, &(ce_group_desc){.share = -1}, &(ce_group){0}),
                 CE_ERROR_ARGUMENT, "share");
    assert_fails(ce_group_close(rig.context, (ce_group){9}), CE_ERROR_FOREIGN_HANDLE, "not from");
    rig_destroy();
}

static ce_result fibonacci(void *data, ce_context *context) {
    int *value = data;
    if (*value < 2) return CE_OK;
    int parts[] = {*value - 1, *value - 2};
    ce_task tasks[2];
    for (int i = 0; i < 2; i++)
        CE_TRY(ce_job_submit(context, default_group, &(ce_work){fibonacci, &parts[i]}, &tasks[i]));
    for (int i = 0; i < 2; i++) {
        CE_TRY(ce_task_wait(context, tasks[i]));
        CE_TRY(ce_task_release(context, tasks[i]));
    }
    *value = parts[0] + parts[1];
    return CE_OK;
}

static void jobs_may_wait_for_jobs_with_any_number_of_workers(void **state) {
    (void)state;
    for (int workers = 1; workers <= 8; workers *= 2) {
        create(workers);
        int value = 17;
        ce_task task;
        assert_ok(ce_job_submit(rig.context, default_group, &(ce_work){fibonacci, &value}, &task));
        assert_ok(ce_task_wait(rig.context, task));
        assert_int_equal(value, 1597);
        rig_destroy();
    }
}

static ce_result count_visits(void *data, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) ((uint8_t *)data)[i]++;
    return begin < end ? CE_OK : CE_ERROR_FAILED;
}

static void a_parallel_loop_does_each_item_once(void **state) {
    (void)state;
    create(3);
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        if (round == 250) assert_ok(ce_group_close(rig.context, default_group));
        uint8_t visits[201] = {0};
        const size_t count = test_random(&seed, 201);
        const size_t grain = round % 50 == 0 ? SIZE_MAX : test_random(&seed, 20);
        assert_ok(ce_parallel_for(rig.context, default_group, count, grain, count_visits, visits));
        for (size_t i = 0; i < sizeof visits; i++) assert_int_equal(visits[i], i < count);
    }
    rig_destroy();
}

/* The earlier range fails later. */
static ce_result fail_two(void *data, size_t begin, size_t end) {
    (void)data, (void)end;
    if (begin == 3) test_await(released);
    if (begin == 5) released = true;
    return begin == 3 || begin == 5 ? ce_fail(CE_ERROR_FORMAT, "item %zu", begin) : CE_OK;
}

static void a_parallel_loop_returns_its_lowest_failure(void **state) {
    (void)state;
    create(2);
    assert_fails(ce_parallel_for(rig.context, default_group, 100, 1, fail_two, NULL),
                 CE_ERROR_FORMAT, "item 3");
    rig_destroy();
}

static void a_parallel_loop_takes_no_place_in_its_group(void **state) {
    (void)state;
    create(3);
    const ce_group serial = create_group(1, 1);
    submit(serial, hold, NULL, 1);
    test_await(running == 1);
    uint8_t visits[4] = {0};
    assert_ok(ce_parallel_for(rig.context, serial, sizeof visits, 1, count_visits, visits));
    assert_memory_equal(visits, "\1\1\1\1", sizeof visits);
    assert_int_equal(test_count_threads("ce worker"), 1);
    released = true;
    rig_destroy();
}

static ce_result fail_job(void *data, ce_context *context) {
    (void)data, (void)context;
    return ce_fail(CE_ERROR_FAILED, "lost");
}

static void an_unclaimed_failure_before_the_run_fails_the_run(void **state) {
    (void)state;
    create(1);
    rig.expects_complaints = true;
    submit(default_group, fail_job, NULL, 2);
    assert_ok(ce_group_drain(rig.context, default_group));
    assert_fails(ce_runtime_begin(rig.runtime), CE_ERROR_FAILED, "a task: lost");
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_FAILED, "a task: lost");
    rig_destroy();
    assert_int_equal(rig.complaints, 1); /* The second. */
}

static void an_unclaimed_failure_with_no_run_is_logged(void **state) {
    (void)state;
    create(1);
    rig.expects_complaints = true;
    submit(default_group, fail_job, NULL, 1);
    rig_destroy();
    assert_int_equal(rig.complaints, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_start_only_as_needed),
        cmocka_unit_test(a_full_group_leaves_the_other_workers_free),
        cmocka_unit_test(a_group_of_one_keeps_its_order),
        cmocka_unit_test(groups_take_turns_by_their_share),
        cmocka_unit_test(a_closed_group_refuses_new_jobs_and_finishes_old_ones),
        cmocka_unit_test(jobs_may_wait_for_jobs_with_any_number_of_workers),
        cmocka_unit_test(a_parallel_loop_does_each_item_once),
        cmocka_unit_test(a_parallel_loop_returns_its_lowest_failure),
        cmocka_unit_test(a_parallel_loop_takes_no_place_in_its_group),
        cmocka_unit_test(an_unclaimed_failure_before_the_run_fails_the_run),
        cmocka_unit_test(an_unclaimed_failure_with_no_run_is_logged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
