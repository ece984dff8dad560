#include "support/journal.h"
#include "support/rig.h"

static ce_result note(void *word, ce_context *context) {
    (void)context;
    journal_add("%s", (const char *)word);
    return CE_OK;
}

static void note_disposal(void *word) {
    journal_add("~%s", (const char *)word);
}

static ce_result post(ce_owner owner, const char *word, ce_task *task) {
    return ce_dispatch(rig.context, owner, &(ce_work){note, (void *)word, note_disposal}, task);
}

static ce_task_state state_of(ce_task task) {
    ce_task_state state = CE_TASK_QUEUED;
    assert_ok(ce_task_poll(rig.context, task, &state));
    return state;
}

static void work_runs_in_order_and_never_inline(void **state) {
    for (ce_owner owner = 0; owner < 2; owner++) {
        journal_clear();
        rig_begin(&(rig_desc){.runtime.mode = test_mode(state)});
        ce_task task;
        assert_ok(post(owner, "a", NULL));
        assert_ok(post(owner, "b", &task));
        assert_ok(post(owner, "c", NULL));
        assert_int_equal(state_of(task), CE_TASK_QUEUED);
        assert_string_equal(journal_text(), "");
        rig_step(1);
        assert_string_equal(journal_text(), "a ~a b ~b c ~c");
        assert_int_equal(state_of(task), CE_TASK_FINISHED);
        assert_ok(ce_task_wait(rig.context, task));
        rig_end();
    }
}

static ce_result post_self(void *count, ce_context *context) {
    ++*(int *)count;
    return ce_dispatch(context, CE_OWNER_SIMULATION, &(ce_work){post_self, count}, NULL);
}

static void work_that_queues_itself_does_not_hold_the_owner(void **state) {
    int count = 0;
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    assert_ok(post_self(&count, rig.context));
    rig_step(3);
    rig_end();
    assert_int_equal(count, 4);
}

static ce_result fail_with_words(void *data, ce_context *context) {
    (void)data, (void)context;
    return ce_fail(CE_ERROR_IO, "the disk is 100%% full");
}

static void a_claimed_failure_is_the_claimants_alone(void **state) {
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    ce_task task;
    assert_ok(ce_dispatch(rig.context, CE_OWNER_SIMULATION, &(ce_work){fail_with_words}, &task));
    rig_step(2);
    assert_fails(ce_task_wait(rig.context, task), CE_ERROR_IO, "the disk is 100% full");
    assert_ok(ce_task_release(rig.context, task));
    assert_fails(ce_task_release(rig.context, task), CE_ERROR_STALE_HANDLE, "already released");
    assert_fails(ce_task_wait(rig.context, (ce_task){0}), CE_ERROR_NULL_HANDLE, "null");
    assert_fails(ce_task_wait(rig.context, (ce_task){1}), CE_ERROR_FOREIGN_HANDLE, "not from");
    rig_end();
}

static ce_result post_last(void *task, ce_context *context) {
    (void)context;
    return post(CE_OWNER_PLATFORM, "left", task);
}

/* Platform serves its queue once more after `quiesce`. What that queues is left. */
static ce_result post_last_but_one(void *task, ce_context *context) {
    return ce_dispatch(context, CE_OWNER_PLATFORM, &(ce_work){post_last, task}, NULL);
}

static void work_that_never_runs_is_disposed_of_once(void **state) {
    journal_clear();
    ce_task left;
    ce_task cancelled;
    assert_ok(rig_create(&(rig_desc){
        .runtime.mode = test_mode(state), .hooks.quiesce = post_last_but_one, .game = &left}));
    assert_fails(post(CE_OWNER_PLATFORM, "early", NULL), CE_ERROR_CLOSED, "platform dispatcher");
    assert_ok(ce_runtime_begin(rig.runtime));
    assert_ok(post(CE_OWNER_PLATFORM, "cancelled", &cancelled));
    assert_ok(ce_task_cancel(rig.context, cancelled));
    assert_ok(ce_task_cancel(rig.context, cancelled));
    assert_fails(post(7, "nowhere", NULL), CE_ERROR_ARGUMENT, "owner 7");
    assert_ok(post(CE_OWNER_SIMULATION, "unserved", NULL));
    assert_ok(ce_runtime_end(rig.runtime));
    assert_fails(post(CE_OWNER_SIMULATION, "late", NULL), CE_ERROR_CLOSED, "simulation dispatcher");
    assert_string_equal(journal_text(), "~early ~cancelled ~nowhere ~unserved ~left ~late");
    assert_int_equal(state_of(left), CE_TASK_CANCELLED);
    assert_fails(ce_task_wait(rig.context, cancelled), CE_ERROR_CANCELLED, "cancelled");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(work_runs_in_order_and_never_inline),
        in_both_modes(work_that_queues_itself_does_not_hold_the_owner),
        in_both_modes(a_claimed_failure_is_the_claimants_alone),
        in_both_modes(work_that_never_runs_is_disposed_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
