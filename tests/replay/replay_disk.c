/* Recording onto a disk that is slow or full, and with too little memory. */
#include "replay/session.h"

#include "os/growing_file.h"

static atomic_bool stalled, full;
static atomic_int appends;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
ce_result __real_cei_file_append(const cei_growing_file *file, const void *data, size_t size);
ce_result __wrap_cei_file_append(const cei_growing_file *file, const void *data, size_t size) {
    test_await(!stalled);
    const bool fails = full;
    const ce_result result = __real_cei_file_append(file, data, fails ? size / 3 : size);
    appends++;
    return fails ? ce_fail(CE_ERROR_IO, "the disk is full") : result;
}
// NOLINTEND(bugprone-reserved-identifier)

static ce_result count(void *self, ce_tick *tick) {
    (void)tick;
    ++*(int *)self;
    return CE_OK;
}

static int replayed_ticks(void) {
    int ticks = 0;
    assert_ok(session_replay((rig_desc){.hooks.update = count, .game = &ticks}));
    return ticks;
}

static void step_onto_the_disk(int steps) {
    for (int i = 0; i < steps; i++) {
        const int before = appends;
        rig_step(1);
        test_await(appends > before);
    }
}

static void the_file_plays_up_to_the_tick_that_is_under_way(void **state) {
    session_record((rig_desc){.runtime.mode = test_mode(state)});
    step_onto_the_disk(5);
    ce_bytes at_the_crash = session_load();
    rig_end();
    assert_ok(ce_file_write(session_path(), at_the_crash.data, at_the_crash.size));
    ce_bytes_free(&at_the_crash);
    assert_int_equal(replayed_ticks(), 5);
    assert_int_equal(rig.complaints, 1);
}

static void a_stalled_disk_holds_up_no_tick_and_loses_none(void **state) {
    session_record((rig_desc){.runtime.mode = test_mode(state)});
    stalled = true;
    for (int i = 0; i < 50; i++) {
        for (int key = 0; key < 400; key++) rig_key(CE_KEY_A, key % 2);
        rig_step(1);
    }
    stalled = false;
    rig_end();
    assert_int_equal(replayed_ticks(), 50);
    assert_int_equal(rig.complaints, 0);
}

static void a_full_disk_ends_the_recording_and_not_the_game(void **state) {
    session_record((rig_desc){.runtime.mode = test_mode(state)});
    rig.expects_complaints = true;
    step_onto_the_disk(3);
    full = true;
    rig_step(1);
    test_await(rig.complaints == 1);
    full = false;
    rig_step(5);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, 9);
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_IO, "recording: the disk is full");
    rig_destroy();
    assert_int_equal(replayed_ticks(), 3);
}

static ce_result fail_to_load(void *self, ce_context *context) {
    (void)self, (void)context;
    return ce_fail(CE_ERROR_FAILED, "no level");
}

static void a_failed_start_leaves_the_old_file(void **state) {
    session_record((rig_desc){0});
    rig_step(4);
    rig_end();
    assert_ok(session_create_recording(
        (rig_desc){.runtime.mode = test_mode(state), .hooks.init_simulation = fail_to_load}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_FAILED, "no level");
    rig_destroy();
    assert_int_equal(replayed_ticks(), 4);
}

static void a_file_that_cannot_be_made_fails_the_start(void **state) {
    const ce_path path = test_scratch_path("no/folder");
    assert_ok(rig_create(
        &(rig_desc){.context.record_path = path.text, .runtime.mode = test_mode(state)}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_NOT_FOUND, "recording: cannot write");
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, 0);
    rig_destroy();
}

static void assert_steady(void) {
    rig_step(5);
    const long long requests = rig.heap.requests;
    for (int i = 0; i < 40; i++) {
        rig_key(CE_KEY_A, i % 2);
        rig_step(1);
    }
    assert_int_equal(rig.heap.requests, requests);
    rig_end();
}

static void steady_ticks_allocate_nothing(void **state) {
    (void)state;
    session_record((rig_desc){.hooks = witness});
    assert_steady();
    assert_ok(session_create_replay((rig_desc){.hooks = witness}));
    assert_ok(ce_runtime_begin(rig.runtime));
    assert_steady();
}

static ce_result read_much(void *self, ce_context *context, ce_bytes *bytes) {
    (void)self;
    *bytes = (ce_bytes){NULL, 100000, *ce_context_get_allocator(context)};
    bytes->data = ce_allocate(&bytes->allocator, bytes->size + 1);
    return bytes->data ? CE_OK : CE_ERROR_MEMORY;
}

static ce_result read_each_tick(void *self, ce_tick *tick) {
    ce_bytes bytes;
    CE_TRY(ce_replay_read(tick->context, "much", read_much, self, &bytes));
    ce_bytes_free(&bytes);
    CE_TRY(ce_clipboard_get(tick->context, &bytes));
    ce_bytes_free(&bytes);
    return CE_OK;
}

static void refuse_each_request(ce_result (*create)(rig_desc)) {
    for (long long request = 1;; request++) {
        ce_result result = create((rig_desc){
            .runtime.tick_limit = 2, .hooks.update = read_each_tick, .refuse_request = request});
        rig.expects_complaints = true;
        if (result == CE_OK) result = ce_runtime_run(rig.runtime);
        const bool refused = rig.heap.requests >= request;
        rig_destroy();
        assert_int_equal(result, refused ? CE_ERROR_MEMORY : CE_OK);
        if (!refused) return;
    }
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    refuse_each_request(session_create_recording);
    refuse_each_request(session_create_replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(the_file_plays_up_to_the_tick_that_is_under_way),
        in_both_modes(a_stalled_disk_holds_up_no_tick_and_loses_none),
        in_both_modes(a_full_disk_ends_the_recording_and_not_the_game),
        in_both_modes(a_failed_start_leaves_the_old_file),
        in_both_modes(a_file_that_cannot_be_made_fails_the_start),
        cmocka_unit_test(steady_ticks_allocate_nothing),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
