/* Calls at the wrong time or on the wrong thread give an error, and the run goes on. */
#include "support/journal.h"
#include "support/rig.h"

static void note(ce_result result) {
    journal_add("%s", ce_result_name(result) + strlen(result == CE_OK ? "CE_" : "CE_ERROR_"));
}

static ce_result idle_step(void *self, ce_tick *tick) {
    (void)self, (void)tick;
    return CE_OK;
}

static ce_result idle(void *self, ce_context *context) {
    (void)self, (void)context;
    return CE_OK;
}

static void try_to_drive(void) {
    note(ce_runtime_run(rig.runtime));
    note(ce_runtime_begin(rig.runtime));
    note(ce_runtime_destroy(rig.runtime));
    note(ce_context_destroy(rig.context));
    note(ce_runtime_step(rig.runtime));
    note(ce_runtime_end(rig.runtime));
}

static ce_result drive_from_hook(void *self, ce_tick *tick) {
    (void)self, (void)tick;
    try_to_drive();
    return CE_OK;
}

static void drive_from_thread(void *self) {
    (void)self;
    try_to_drive();
}

static void on_other_thread(void (*run)(void *), void *self) {
    ce_thread thread;
    if (ce_thread_start(&thread, "other", run, self) != CE_OK) abort();
    ce_thread_join(&thread);
}

static void a_running_run_cannot_be_driven_twice_or_destroyed(void **state) {
    journal_clear();
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state), .hooks.update = drive_from_hook});
    on_other_thread(drive_from_thread, NULL);
    assert_string_equal(journal_text(), "STATE STATE STATE STATE THREAD THREAD");
    journal_clear();
    rig_step(1);
    assert_string_equal(journal_text(), test_mode(state) == CE_RUN_SEQUENTIAL
                                            ? "STATE STATE STATE STATE STATE STATE"
                                            : "STATE STATE STATE STATE THREAD THREAD");
    rig_end();
}

static void a_runtime_runs_once_and_a_context_serves_one_run(void **state) {
    assert_ok(rig_create(&(rig_desc){.runtime = {test_mode(state), .tick_limit = 1}}));
    ce_runtime *another = NULL;
    assert_fails(ce_runtime_create(rig.context, NULL, &rig.desc.hooks, NULL, &another),
                 CE_ERROR_STATE, "already borrows");
    assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_STATE, "not begun");
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_STATE, "not begun");
    assert_ok(ce_runtime_run(rig.runtime));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_STATE, "only once");
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_STATE, "has ended");
    assert_ok(ce_runtime_destroy(rig.runtime));
    assert_fails(ce_runtime_create(rig.context, NULL, &rig.desc.hooks, NULL, &rig.runtime),
                 CE_ERROR_STATE, "one run");
    rig_destroy();
}

static void destroy_context(void *context) {
    note(ce_context_destroy(context));
}

static void only_its_creator_destroys_a_context(void **state) {
    (void)state;
    journal_clear();
    ce_context *context = NULL;
    assert_ok(ce_context_create(&(ce_context_desc){CE_BACKEND_NULL}, &context));
    on_other_thread(destroy_context, context);
    destroy_context(context);
    assert_string_equal(journal_text(), "THREAD OK");
}

static ce_service step_service, maintenance;

static void touch_services(void *self) {
    (void)self;
    note(ce_service_attach(rig.context, &(ce_service_desc){.step = idle_step}, NULL));
    note(ce_service_detach(rig.context, step_service));
    note(ce_service_attach(rig.context, &(ce_service_desc){.maintain = idle}, NULL));
    note(ce_service_detach(rig.context, maintenance));
}

static ce_result touch_services_in_update(void *self, ce_tick *tick) {
    (void)tick;
    touch_services(self);
    return CE_OK;
}

static void services_belong_to_their_owner_in_both_modes(void **state) {
    journal_clear();
    assert_ok(rig_create(
        &(rig_desc){.runtime.mode = test_mode(state), .hooks.update = touch_services_in_update}));
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.step = idle_step}, &step_service));
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.maintain = idle}, &maintenance));
    assert_ok(ce_runtime_begin(rig.runtime));
    on_other_thread(touch_services, NULL);
    rig_step(1);
    touch_services(NULL);
    assert_string_equal(journal_text(), "THREAD THREAD THREAD THREAD "
                                        "OK OK THREAD THREAD "
                                        "THREAD STALE_HANDLE OK OK");
    rig_end();
}

static ce_pass *kept_pass;

static void draw_late(void *self) {
    (void)self;
    note(ce_draw_text(kept_pass, "late", (ce_vec2){0, 0}, NULL));
}

static ce_result keep_pass(void *shares, ce_frame_writer *frame) {
    kept_pass = ce_frame_begin_pass(frame, NULL);
    if (*(const bool *)shares) on_other_thread(draw_late, NULL);
    return CE_OK;
}

static void a_pass_belongs_to_its_hook_and_thread(void **state) {
    journal_clear();
    bool shares = false;
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state),
                          .hooks.prepare_render_frame = keep_pass,
                          .game = &shares});
    rig_step(1);
    draw_late(NULL);
    shares = true;
    assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_THREAD, "only the thread that began");
    assert_string_equal(journal_text(), "STATE THREAD");
    assert_int_equal(ce_runtime_end(rig.runtime), CE_ERROR_THREAD);
    rig_destroy();
}

static void adapters_that_do_not_fit_are_refused(void **state) {
    (void)state;
    ce_context *context = NULL;
    ce_adapters adapters = {0};
    assert_fails(ce_context_create_with(NULL, &adapters, &context), CE_ERROR_ARGUMENT,
                 "no display");
    assert_ok(ce_adapters_add_opengl(NULL, &adapters));
    assert_ok(ce_adapters_add_null(NULL, &adapters));
    assert_fails(ce_context_create_with(NULL, &adapters, &context), CE_ERROR_ARGUMENT,
                 "the OpenGL renderer cannot draw on the null surface");

    adapters = (ce_adapters){0};
    assert_ok(ce_adapters_add_null(NULL, &adapters));
    adapters.surface.display = &adapters;
    assert_fails(ce_context_create_with(NULL, &adapters, &context), CE_ERROR_ARGUMENT,
                 "another display");
    assert_null(context);
}

static void count_destruction(void *self) {
    ++*(int *)self;
}

static void borrowed_input_outlives_the_context(void **state) {
    (void)state;
    static const ce_input_source_vtable table = {.destroy = count_destruction};
    for (int borrowed = 0; borrowed < 2; borrowed++) {
        int destroyed = 0;
        ce_adapters adapters = {.input = {&table, &destroyed, NULL, borrowed}};
        ce_context *context = NULL;
        assert_ok(ce_adapters_add_null(NULL, &adapters));
        assert_ok(ce_context_create_with(NULL, &adapters, &context));
        assert_ok(ce_context_destroy(context));
        assert_int_equal(destroyed, !borrowed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_running_run_cannot_be_driven_twice_or_destroyed),
        in_both_modes(a_runtime_runs_once_and_a_context_serves_one_run),
        cmocka_unit_test(only_its_creator_destroys_a_context),
        in_both_modes(services_belong_to_their_owner_in_both_modes),
        in_both_modes(a_pass_belongs_to_its_hook_and_thread),
        cmocka_unit_test(adapters_that_do_not_fit_are_refused),
        cmocka_unit_test(borrowed_input_outlives_the_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
