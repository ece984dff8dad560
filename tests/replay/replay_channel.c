/* Results from outside: what is read and written, and what ends in the background. */
#include "replay/session.h"

#include "context/context.h"

static ce_path save_path, keys_path;

static void assert_file(const ce_path *path, const char *text) {
    ce_bytes file;
    assert_ok(ce_file_read(NULL, path->text, 1000, &file));
    assert_string_equal(file.data, text);
    ce_bytes_free(&file);
}

static void put_file(const ce_path *path, const char *text) {
    assert_ok(ce_file_write(path->text, text, strlen(text)));
}

static void tell(ce_result result, ce_bytes *bytes) {
    transcribe("[%s] ", result == CE_OK ? (const char *)bytes->data : ce_result_name(result));
    ce_bytes_free(bytes);
}

static ce_result read_save(void *self, ce_context *context) {
    (void)self;
    ce_bytes save;
    const ce_result result = ce_replay_read_file(context, "save", save_path.text, 100, &save);
    if (result != CE_OK && !strstr(ce_error_message(), "save.bin")) return result;
    tell(result, &save);
    return CE_OK;
}

/* Its read is part of the write. */
static ce_result save_with_care(void *self, ce_context *context) {
    ce_bytes old;
    ce_replay_read_file(context, "save", save_path.text, 100, &old);
    ce_bytes_free(&old);
    return ce_file_write(save_path.text, self, strlen(self));
}

static ce_result use_save(void *self, ce_tick *tick) {
    if (tick->index == 1) CE_TRY(ce_replay_write(tick->context, "save", save_with_care, "one"));
    if (tick->index == 2) {
        ce_job_submit(tick->context, (ce_group){0}, &(ce_work){read_save}, self);
        CE_TRY(ce_task_wait(tick->context, *(ce_task *)self));
        CE_TRY(read_save(NULL, tick->context));
    }
    if (tick->index == 3) {
        const ce_path nowhere = test_scratch_path("no/folder");
        transcribe(
            "%s", ce_result_name(ce_replay_write_file(tick->context, "lost", nowhere.text, "", 0)));
    }
    return CE_OK;
}

static ce_result save_at_exit(void *self, ce_context *context) {
    (void)self;
    return ce_replay_write_file(context, "save", save_path.text, "two", 3);
}

static void a_replay_reads_the_recorded_save_and_never_writes_the_real_one(void **state) {
    static const char seen[] = "[CE_ERROR_NOT_FOUND] [one] [one] CE_ERROR_NOT_FOUND";
    ce_task task;
    rig_desc desc = {
        .hooks = {.init_simulation = read_save, use_save, .deinit_simulation = save_at_exit},
        .game = &task};
    assert_ok(ce_file_remove(save_path.text));
    session_record(desc);
    rig_step(5);
    rig_end();
    assert_string_equal(transcript, seen);
    assert_file(&save_path, "two");

    put_file(&save_path, "precious");
    desc.runtime.mode = test_mode(state);
    assert_ok(session_replay(desc));
    assert_string_equal(transcript, seen);
    desc.runtime.tick_limit = 1; /* It now saves on a tick on which the recording never did. */
    assert_ok(session_replay(desc));
    assert_file(&save_path, "precious");
}

static ce_result paste_and_rebind(void *self, ce_tick *tick) {
    const ce_action jump = *(ce_action *)self;
    ce_bytes text;
    tell(ce_clipboard_get(tick->context, &text), &text);
    transcribe("%d ", ce_action_pressed(tick->input, jump));
    CE_TRY(ce_clipboard_set(tick->context, "c\u00F6py"));
    CE_TRY(ce_action_rebind(tick->context, jump, 0, &(ce_binding){CE_KEY_Z, .scale = 1}));
    return ce_bindings_save(tick->context, keys_path.text);
}

/* It loads them before there is a runtime, and saves them once more after it has gone. */
static void play_with_bindings(ce_context_desc desc, ce_run_mode mode) {
    ce_context *context = NULL;
    ce_runtime *runtime = NULL;
    ce_action jump;
    desc.backend = CE_BACKEND_NULL;
    assert_ok(ce_context_create(&desc, &context));
    assert_ok(ce_action_create(context, &(ce_action_desc){.name = "jump"}, &jump));
    assert_ok(ce_bindings_load(context, keys_path.text));
    ce_action_info info;
    assert_ok(ce_action_get_info(context, jump, &info));
    assert_int_equal(info.bindings[0].control, CE_KEY_J);
    assert_ok(ce_runtime_create(context, &(ce_runtime_desc){mode, .tick_limit = 2},
                                &(ce_game_vtable){.update = paste_and_rebind}, &jump, &runtime));
    assert_ok(ce_runtime_run(runtime));
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_bindings_save(context, keys_path.text));
    assert_int_equal(context->backlog.clipboard.size > 0, !ce_context_is_replay(context));
    assert_ok(ce_context_destroy(context));
}

static void the_clipboard_and_the_bindings_need_no_code(void **state) {
    const size_t start = strlen(transcript);
    put_file(&keys_path, "cadence bindings 1\njump = J\n");
    play_with_bindings((ce_context_desc){.record_path = session_path()}, CE_RUN_SEQUENTIAL);
    assert_file(&keys_path, "cadence bindings 1\njump = Z\n");
    put_file(&keys_path, "not even bindings");
    play_with_bindings((ce_context_desc){.replay_path = session_path()}, test_mode(state));
    assert_file(&keys_path, "not even bindings");
    assert_string_equal(transcript + start, "[] 0 [c\u00F6py] 0 [] 0 [c\u00F6py] 0 ");
}

static ce_result read_on_tick(void *self, ce_tick *tick) {
    if (tick->index == *(uint64_t *)self) read_save(NULL, tick->context);
    return CE_OK;
}

static void a_read_on_another_tick_is_named(void **state) {
    uint64_t tick = 4;
    const rig_desc desc = {
        .runtime.mode = test_mode(state), .hooks.update = read_on_tick, .game = &tick};
    session_record(desc);
    rig_step(9);
    rig_end();
    tick = 2;
    assert_fails(session_replay(desc), CE_ERROR_STATE, "at tick 2: 'save' was not asked for then");
    tick = 6;
    assert_fails(session_replay(desc), CE_ERROR_STATE, "at tick 4: 'save' was asked for then");
}

/* A job that starts on tick 0, and may end from the start of `free_at` on. */
typedef struct load {
    uint64_t free_at;
    bool dispatches; /* It hands its result over, and is not polled. */
    bool slow;
    ce_task task;
    atomic_bool free;
} load;

static ce_result announce(void *text, ce_context *context) {
    (void)context;
    transcribe("%s ", (const char *)text);
    return CE_OK;
}

static ce_result pass(void *self, ce_context *context) {
    (void)self, (void)context;
    return CE_OK;
}

static ce_result run_load(void *self, ce_context *context) {
    load *job = self;
    test_await(job->free);
    if (job->slow) ce_time_sleep(20 * CE_MILLISECOND);
    CE_TRY(ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &(ce_work){pass}));
    if (!job->dispatches) return ce_fail(CE_ERROR_FORMAT, "bad");
    return ce_dispatch(context, CE_OWNER_SIMULATION, &(ce_work){announce, "loaded"}, NULL);
}

static ce_result poll_load(void *self, ce_tick *tick) {
    load *job = self;
    ce_context *context = tick->context;
    transcribe("%d ", (int)tick->index);
    if (tick->index == 0)
        CE_TRY(ce_job_submit(context, (ce_group){0}, &(ce_work){run_load, job}, &job->task));
    if (tick->index == 1)
        CE_TRY(ce_dispatch(context, CE_OWNER_SIMULATION, &(ce_work){announce, "own"}, NULL));
    if (tick->index == job->free_at) {
        job->free = true;
        if (!job->slow) ce_task_wait(context, job->task);
    }
    bool finished = false;
    if (job->task.id && !job->dispatches)
        CE_TRY(ce_replay_poll_task(tick, "level", job->task, &finished));
    if (!finished) return CE_OK;
    ce_task_state state = CE_TASK_QUEUED;
    CE_TRY(ce_task_poll(context, job->task, &state));
    if (state == CE_TASK_FINISHED && ce_task_wait(context, job->task) == CE_ERROR_FORMAT)
        transcribe("loaded ");
    CE_TRY(ce_task_release(context, job->task));
    job->task.id = 0;
    return CE_OK;
}

static void assert_load_keeps_its_tick(ce_run_mode mode, bool dispatches) {
    static const char seen[] = "0 1 own 2 3 loaded 4 5 ";
    load live = {3, dispatches};
    session_record((rig_desc){.hooks.update = poll_load, .game = &live});
    rig_step(6);
    rig_end();
    assert_string_equal(transcript, seen);
    load early_and_late[] = {{0, dispatches}, {3, dispatches, .slow = true}};
    for (size_t i = 0; i < CE_COUNT_OF(early_and_late); i++) {
        assert_ok(session_replay((rig_desc){
            .runtime.mode = mode, .hooks.update = poll_load, .game = &early_and_late[i]}));
        assert_string_equal(transcript, seen);
    }
}

static void a_polled_job_is_held_back_or_waited_for(void **state) {
    assert_load_keeps_its_tick(test_mode(state), false);
}

static void dispatched_work_is_held_back_or_waited_for(void **state) {
    assert_load_keeps_its_tick(test_mode(state), true);
}

static _Atomic int64_t skipped_ns;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
int64_t __real_ce_time_now(void);
int64_t __wrap_ce_time_now(void) {
    return __real_ce_time_now() + skipped_ns;
}
// NOLINTEND(bugprone-reserved-identifier)

static void work_that_never_comes_ends_the_replay(void **state) {
    (void)state;
    session_record((rig_desc){0});
    rig_step(2);
    assert_ok(ce_dispatch(rig.context, CE_OWNER_SIMULATION, &(ce_work){pass}, NULL));
    rig_step(2);
    rig_end();
    assert_ok(session_create_replay((rig_desc){0}));
    assert_ok(ce_runtime_begin(rig.runtime));
    rig_step(3);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, 2);
    skipped_ns += 11 * CE_SECOND;
    assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_STATE, "at tick 1: work was dispatched");
    ce_runtime_end(rig.runtime);
    rig_destroy();
}

int main(void) {
    save_path = test_scratch_path("save.bin");
    keys_path = test_scratch_path("keys.txt");
    const struct CMUnitTest tests[] = {
        in_both_modes(a_replay_reads_the_recorded_save_and_never_writes_the_real_one),
        in_both_modes(the_clipboard_and_the_bindings_need_no_code),
        in_both_modes(a_read_on_another_tick_is_named),
        in_both_modes(a_polled_job_is_held_back_or_waited_for),
        in_both_modes(dispatched_work_is_held_back_or_waited_for),
        cmocka_unit_test(work_that_never_comes_ends_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
