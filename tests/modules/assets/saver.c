#include "modules/assets/depot.h"

static ce_saver *saver;
static ce_path folder;
static ce_saves saves;
static const char *parting_words;

static ce_result keep_the_longer(const char *slot, const ce_save *stored, ce_bytes *bytes) {
    if (strcmp(slot, "cursed") == 0) return ce_fail(CE_ERROR_IO, "no merging");
    if (strcmp(slot, "best") != 0 || stored->bytes.size <= bytes->size) return CE_OK;
    bytes->data = ce_resize(&bytes->allocator, bytes->data, stored->bytes.size);
    memcpy(bytes->data, stored->bytes.data, bytes->size = stored->bytes.size);
    return CE_OK;
}

static ce_result init(void *self, ce_context *context) {
    (void)self;
    return ce_saver_create(context, &saves, keep_the_longer, &saver);
}

static ce_result deinit(void *self, ce_context *context) {
    (void)self, (void)context;
    return parting_words ? ce_saver_write(saver, "last", parting_words, strlen(parting_words))
                         : CE_OK;
}

static rig_desc describe(const char *name) {
    folder = depot_path(name);
    saves = (ce_saves){"game", 1, folder.text};
    parting_words = NULL;
    return (rig_desc){.hooks = {.init_simulation = init, .deinit_simulation = deinit}};
}

static void begin(const char *name) {
    const rig_desc desc = describe(name);
    rig_begin(&desc);
}

static void put(const char *slot, const char *text) {
    assert_ok(as_simulation(ce_saver_write(saver, slot, text, strlen(text))));
}

static void assert_saved(const char *slot, const char *text) {
    ce_save save;
    assert_ok(ce_save_read(rig.context, &saves, slot, &save));
    assert_string_equal(save.bytes.data, text);
    ce_bytes_free(&save.bytes);
}

static void updates_go_on_while_the_disk_is_busy_and_the_newest_save_wins(void **state) {
    (void)state;
    rig_desc desc = describe("busy");
    desc.context.clock = depot_clock();
    rig_begin(&desc);
    ce_file_lock lock;
    assert_ok(ce_folder_create(folder.text));
    assert_ok(ce_file_lock_take(depot_path("busy/.lock").text, CE_SECOND, &lock));
    for (int letter = 'a'; letter <= 'z'; letter++) {
        put("slot", (char[]){(char)letter, 0});
        depot_step();
    }
    assert_int_equal(ce_saver_get_status(saver).pending, 2);
    ce_file_lock_release(&lock);
    test_await((depot_step(), ce_saver_get_status(saver).pending == 0));
    assert_saved("slot", "z");
    rig_end();
}

static void a_save_that_fails_is_tried_again(void **state) {
    (void)state;
    begin("blocked");
    rig.expects_complaints = true;
    depot_put("blocked", "a file in the folder's place");
    put("first", "1");
    put("second", "2");
    rig_step(200);
    const ce_saver_status status = ce_saver_get_status(saver);
    assert_int_equal(status.pending, 2);
    assert_contains(status.message, "cannot write the save");
    assert_int_equal(as_simulation(ce_saver_wait(saver)), status.result);
    assert_int_not_equal(status.result, CE_OK);
    assert_int_equal(rig.complaints, 2);

    assert_ok(ce_file_remove(folder.text));
    rig_step(70);
    assert_ok(ce_saver_get_status(saver).result);
    assert_saved("first", "1");
    assert_saved("second", "2");
    rig_end();
}

static void a_slot_that_always_fails_holds_up_no_other(void **state) {
    (void)state;
    for (int no_threads = 0; no_threads < 2; no_threads++) {
        rig_desc desc = describe(no_threads ? "stuck 2" : "stuck 1");
        desc.context.no_threads = no_threads;
        rig_begin(&desc);
        rig.expects_complaints = true;
        assert_ok(ce_save_write(rig.context, &saves, "cursed", "old", 3));
        put("cursed", "new");
        put("other", "1");
        rig_step(70);
        assert_saved("other", "1");
        const ce_saver_status status = ce_saver_get_status(saver);
        assert_int_equal(status.pending, 1);
        assert_contains(status.message, "no merging");
        put("other", "2");
        assert_fails(as_simulation(ce_saver_wait(saver)), CE_ERROR_IO, "no merging");
        assert_saved("other", "2");
        assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_IO, "no merging");
        rig_destroy();
    }
}

static ce_result save_and_fail(void *self, ce_tick *tick) {
    (void)self;
    CE_TRY(ce_saver_write(saver, "last", "early", 5));
    CE_TRY(ce_saver_write(saver, "other", "kept", 4));
    return tick->index == 1 ? ce_fail(CE_ERROR_FAILED, "the game broke") : CE_OK;
}

static void all_is_written_however_the_run_ends(void **state) {
    rig_desc desc = describe(test_mode(state) ? "exit 2" : "exit 1");
    desc.runtime.mode = test_mode(state);
    desc.hooks.update = save_and_fail;
    parting_words = "farewell";
    assert_ok(rig_create(&desc));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_FAILED, "the game broke");
    assert_saved("last", "farewell");
    assert_saved("other", "kept");
    rig_destroy();
}

static void a_save_that_is_lost_at_the_end_fails_the_run(void **state) {
    (void)state;
    begin("lost");
    depot_put("lost", "a file in the folder's place");
    parting_words = "farewell";
    assert_int_not_equal(ce_runtime_end(rig.runtime), CE_OK);
    assert_contains(ce_error_message(), "cannot write the save 'last'");
    rig_destroy();
}

static void merging_keeps_what_another_copy_has_saved(void **state) {
    (void)state;
    begin("two");
    put("best", "ours");
    rig_step(2);
    assert_ok(ce_save_write(rig.context, &saves, "best", "theirs, longer", 14));
    put("best", "ours again");
    assert_ok(as_simulation(ce_saver_wait(saver)));
    assert_saved("best", "theirs, longer");
    rig_end();
}

static void a_newer_save_is_left_and_holds_up_no_other(void **state) {
    (void)state;
    begin("newer");
    rig.expects_complaints = true;
    assert_ok(ce_save_write(rig.context, &(ce_saves){"game", 2, folder.text}, "slot", "new", 3));
    put("slot", "old");
    put("other", "fine");
    rig_step(70);
    assert_int_equal(ce_saver_get_status(saver).pending, 0);
    assert_saved("other", "fine");
    rig_end();
}

static void the_draft_of_a_crash_is_removed_from_a_chosen_folder(void **state) {
    (void)state;
    begin("drafts");
    depot_put("drafts/.ce-1-2-3.tmp", "half a save");
    assert_ok(ce_save_write(rig.context, &saves, "slot", "x", 1));
    assert_int_equal(ce_file_get_stamp(depot_path("drafts/.ce-1-2-3.tmp").text), 0);
    rig_end();
}

static atomic_bool has_quiesced;

static ce_result work_until_quiesce(void *self, ce_context *context) {
    (void)self, (void)context;
    while (!has_quiesced) ce_time_sleep(CE_MILLISECOND);
    return CE_OK;
}

static ce_result quiesce(void *self, ce_context *context) {
    (void)self, (void)context;
    has_quiesced = true;
    return CE_OK;
}

static void saving_and_quitting_need_no_free_worker(void **state) {
    (void)state;
    rig_desc desc = describe("occupied");
    desc.context = (ce_context_desc){.clock = depot_clock(), .worker_count = 1};
    desc.hooks.quiesce = quiesce;
    rig_begin(&desc);
    ce_task task;
    ce_task_state stage = CE_TASK_QUEUED;
    assert_ok(
        ce_job_submit(rig.context, (ce_group){0}, &(ce_work){.run = work_until_quiesce}, &task));
    test_await((ce_task_poll(rig.context, task, &stage), stage == CE_TASK_RUNNING));
    put("slot", "in play");
    test_await((depot_step(), ce_saver_get_status(saver).pending == 0));
    put("slot", "at the end");
    depot_step();
    assert_ok(ce_runtime_end(rig.runtime));
    assert_saved("slot", "at the end");
    rig_destroy();
}

static ce_saver *second_saver;

static ce_result create_two(void *self, ce_context *context) {
    CE_TRY(init(self, context));
    const ce_path other = depot_path("elsewhere");
    return ce_saver_create(context, &(ce_saves){"game", 1, other.text}, NULL, &second_saver);
}

static ce_result save_with_both(void *self, ce_tick *tick) {
    (void)self;
    if (tick->index == 0) CE_TRY(ce_saver_write(saver, "slow", "1", 1));
    if (tick->index == 0) CE_TRY(ce_saver_write(second_saver, "quick", "2", 1));
    const size_t pending[] = {ce_saver_get_status(saver).pending,
                              ce_saver_get_status(second_saver).pending};
    ce_tick_hash(tick, pending, sizeof pending);
    return CE_OK;
}

static void two_savers_of_one_game_replay(void **state) {
    (void)state;
    const ce_path recording = depot_path("savers.replay");
    rig_desc desc = describe("recorded");
    desc.hooks = (ce_game_vtable){.init_simulation = create_two, .update = save_with_both};
    desc.context = (ce_context_desc){.clock = depot_clock(), .record_path = recording.text};
    ce_file_lock lock;
    assert_ok(ce_folder_create(folder.text));
    assert_ok(ce_file_lock_take(depot_path("recorded/.lock").text, CE_SECOND, &lock));
    rig_begin(&desc);
    while (ce_runtime_get_stats(rig.runtime).updates == 0) depot_step();
    test_await((depot_step(), ce_saver_get_status(second_saver).pending == 0));
    depot_step();
    ce_file_lock_release(&lock);
    test_await((depot_step(), ce_saver_get_status(saver).pending == 0));
    rig_end();

    desc.context = (ce_context_desc){.replay_path = recording.text};
    assert_ok(rig_create(&desc));
    assert_ok(ce_runtime_run(rig.runtime));
    rig_destroy();
}

static void slots_that_are_saved_in_every_update_take_turns(void **state) {
    (void)state;
    begin("turns");
    for (int i = 0; i < 6; i++) {
        put("first", "1");
        put("second", "2");
        put("third", "3");
        rig_step(1);
    }
    assert_saved("second", "2");
    assert_saved("third", "3");
    rig_end();
}

/* A page that is hidden gets only one more update. */
static void a_new_save_does_not_wait_for_a_retry(void **state) {
    (void)state;
    for (int no_threads = 0; no_threads < 2; no_threads++) {
        rig_desc desc = describe(no_threads ? "prompt 2" : "prompt 1");
        desc.context.no_threads = no_threads;
        rig_begin(&desc);
        rig.expects_complaints = true;
        assert_ok(ce_save_write(rig.context, &saves, "cursed", "old", 3));
        put("cursed", "new");
        rig_step(3);
        put("other", "1");
        rig_step(no_threads ? 1 : 2);
        assert_saved("other", "1");

        /* Saving the bad slot again hides no failure, and keeps no other slot waiting. */
        for (int i = 0; i < 6; i++) {
            put("cursed", "newer");
            put("other", "2");
            rig_step(1);
            assert_int_equal(ce_saver_get_status(saver).result, CE_ERROR_IO);
        }
        assert_saved("other", "2");
        assert_ok(ce_save_delete(rig.context, &saves, "cursed"));
        rig_step(70);
        assert_saved("cursed", "newer");
        rig_end();
    }
}

static void with_no_threads_waiting_writes_no_save_twice(void **state) {
    (void)state;
    rig_desc desc = describe("once");
    desc.context.no_threads = true;
    rig_begin(&desc);
    assert_ok(ce_save_write(rig.context, &saves, "second", "old", 3));
    put("first", "1");
    put("second", "new");
    rig_step(1);
    assert_ok(as_simulation(ce_saver_wait(saver)));
    ce_save previous;
    assert_ok(ce_save_read_previous(rig.context, &saves, "second", &previous));
    assert_string_equal(previous.bytes.data, "old");
    ce_bytes_free(&previous.bytes);
    rig_end();
}

static int refusals;

static ce_result refuse_at_first(const char *slot, const ce_save *stored, ce_bytes *bytes) {
    (void)stored, (void)bytes;
    return slot[0] == 'b' && refusals++ == 0 ? ce_fail(CE_ERROR_IO, "not now") : CE_OK;
}

static ce_result create_flaky(void *self, ce_context *context) {
    (void)self;
    refusals = 0;
    CE_TRY(ce_save_write(context, &saves, "b", "old", 3));
    return ce_saver_create(context, &saves, refuse_at_first, &saver);
}

static ce_result save_twice(void *self, ce_tick *tick) {
    (void)self;
    for (const char *slot = "abc"; *slot && (tick->index == 0 || tick->index == 70); slot++)
        CE_TRY(ce_saver_write(saver, (char[]){*slot, 0}, "new", 3));
    if (tick->index == 71) CE_TRY(ce_saver_wait(saver));
    const ce_saver_status status = ce_saver_get_status(saver);
    const size_t seen[] = {status.pending, (size_t)status.result};
    ce_tick_hash(tick, seen, sizeof seen);
    return CE_OK;
}

static void a_retry_replays_with_and_without_threads(void **state) {
    (void)state;
    const ce_path recording = depot_path("retry.replay");
    for (int no_threads = 0; no_threads < 2; no_threads++) {
        rig_desc desc = describe(no_threads ? "flaky 2" : "flaky 1");
        desc.hooks = (ce_game_vtable){.init_simulation = create_flaky, .update = save_twice};
        desc.context = (ce_context_desc){.no_threads = no_threads, .record_path = recording.text};
        rig_begin(&desc);
        rig.expects_complaints = true;
        rig_step(80);
        rig_end();

        desc.context = (ce_context_desc){.no_threads = !no_threads, .replay_path = recording.text};
        assert_ok(rig_create(&desc));
        rig.expects_complaints = true;
        assert_ok(ce_runtime_run(rig.runtime));
        assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 1);
        rig_destroy();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(updates_go_on_while_the_disk_is_busy_and_the_newest_save_wins),
        cmocka_unit_test(a_save_that_fails_is_tried_again),
        cmocka_unit_test(a_slot_that_always_fails_holds_up_no_other),
        cmocka_unit_test(slots_that_are_saved_in_every_update_take_turns),
        cmocka_unit_test(a_new_save_does_not_wait_for_a_retry),
        cmocka_unit_test(with_no_threads_waiting_writes_no_save_twice),
        cmocka_unit_test(a_retry_replays_with_and_without_threads),
        in_both_modes(all_is_written_however_the_run_ends),
        cmocka_unit_test(a_save_that_is_lost_at_the_end_fails_the_run),
        cmocka_unit_test(merging_keeps_what_another_copy_has_saved),
        cmocka_unit_test(a_newer_save_is_left_and_holds_up_no_other),
        cmocka_unit_test(the_draft_of_a_crash_is_removed_from_a_chosen_folder),
        cmocka_unit_test(two_savers_of_one_game_replay),
        cmocka_unit_test(saving_and_quitting_need_no_free_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
