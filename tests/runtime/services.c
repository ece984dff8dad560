#include "support/journal.h"
#include "support/rig.h"

static ce_service first, second;

static ce_result note_step(void *word, ce_tick *tick) {
    (void)tick;
    journal_add("%s", (const char *)word);
    return CE_OK;
}

static ce_result attach_step(const char *word, int order, ce_service *service) {
    const ce_service_desc desc = {.order = order, .self = (void *)word, .step = note_step};
    return ce_service_attach(rig.context, &desc, service);
}

static void services_run_by_order_and_then_as_attached(void **state) {
    journal_clear();
    assert_ok(rig_create(&(rig_desc){.runtime = {test_mode(state), .tick_limit = 1},
                                     .hooks.update = note_step,
                                     .game = "update"}));
    assert_ok(attach_step("c", 5, NULL));
    assert_ok(attach_step("a", -1, NULL));
    assert_ok(attach_step("gone", 0, &first));
    assert_ok(attach_step("d", 5, NULL));
    assert_ok(attach_step("b", 0, NULL));
    assert_ok(ce_service_detach(rig.context, first));
    assert_fails(ce_service_detach(rig.context, first), CE_ERROR_STALE_HANDLE, "already detached");
    assert_ok(ce_runtime_run(rig.runtime));
    assert_string_equal(journal_text(), "a b c d update");
    assert_fails(attach_step("late", 0, NULL), CE_ERROR_STATE, "the run has ended");
    rig_destroy();
}

static ce_result rearrange(void *self, ce_tick *tick) {
    (void)self;
    journal_add("rearrange");
    CE_TRY(ce_service_detach(tick->context, first));
    CE_TRY(ce_service_detach(tick->context, second));
    return attach_step("new", 9, NULL);
}

static void a_service_may_attach_and_detach_while_it_is_called(void **state) {
    journal_clear();
    assert_ok(rig_create(&(rig_desc){.runtime = {test_mode(state), .tick_limit = 2}}));
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.step = rearrange}, &first));
    assert_ok(attach_step("detached", 1, &second));
    assert_ok(attach_step("stays", 2, NULL));
    assert_ok(ce_runtime_run(rig.runtime));
    assert_string_equal(journal_text(), "rearrange stays stays new");
    rig_destroy();
}

static ce_result note_view(void *self, const ce_view *view) {
    (void)self;
    journal_add("%gx%g%s", view->size.x, view->size.y, view->minimized ? "-" : "");
    return CE_OK;
}

static ce_result watch(void *self, ce_context *context) {
    (void)self;
    return ce_service_attach(context, &(ce_service_desc){.watch_view = note_view}, NULL);
}

static void a_watcher_hears_of_the_view_at_once_and_then_of_changes(void **state) {
    journal_clear();
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state), .hooks.init_simulation = watch});
    assert_string_equal(journal_text(), "64x48");
    rig_step(3);
    rig.display.scale = 2;
    rig_step(3);
    rig.display.pixel_width = 0;
    rig_step(3);
    assert_string_equal(journal_text(), "64x48 32x24 32x24-");
    rig_end();
}

static ce_result note_turn(void *self, ce_context *context) {
    (void)self, (void)context;
    journal_add("turn");
    return CE_OK;
}

static void maintenance_needs_no_frames(void **state) {
    journal_clear();
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.maintain = note_turn}, NULL));
    rig.display.minimized = true;
    rig_step(4);
    assert_int_equal(journal_count("turn"), 4);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).frames_published, 0);
    rig_end();
}

static ce_result fail_bare(void *self, ce_tick *tick) {
    (void)self, (void)tick;
    return CE_ERROR_IO;
}

static void a_failure_names_the_phase_and_the_service(void **state) {
    journal_clear();
    assert_ok(rig_create(&(rig_desc){
        .runtime.mode = test_mode(state), .hooks.update = note_step, .game = "update"}));
    assert_ok(
        ce_service_attach(rig.context, &(ce_service_desc){"physics", .step = fail_bare}, NULL));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_IO,
                 "a step service: 'physics': CE_ERROR_IO");
    assert_int_equal(ce_runtime_get_status(rig.runtime).phase, CE_PHASE_STEP_SERVICE);
    assert_string_equal(journal_text(), "");
    rig_destroy();
}

static void a_bad_service_is_refused(void **state) {
    (void)state;
    assert_ok(rig_create(&(rig_desc){0}));
    assert_fails(ce_service_attach(rig.context, &(ce_service_desc){"idle"}, NULL),
                 CE_ERROR_ARGUMENT, "'idle' needs one callback, and has 0");
    assert_fails(ce_service_attach(rig.context,
                                   &(ce_service_desc){.step = note_step, .maintain = note_turn},
                                   NULL),
                 CE_ERROR_ARGUMENT, "has 2");
    assert_fails(watch(NULL, rig.context), CE_ERROR_THREAD, "use init_simulation");
    assert_fails(ce_service_detach(rig.context, (ce_service){1}), CE_ERROR_FOREIGN_HANDLE,
                 "not from");
    for (int i = 0; i < CE_SERVICE_LIMIT; i++) assert_ok(attach_step("x", 0, NULL));
    assert_fails(attach_step("x", 0, NULL), CE_ERROR_LIMIT, "1024");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(services_run_by_order_and_then_as_attached),
        in_both_modes(a_service_may_attach_and_detach_while_it_is_called),
        in_both_modes(a_watcher_hears_of_the_view_at_once_and_then_of_changes),
        in_both_modes(maintenance_needs_no_frames),
        in_both_modes(a_failure_names_the_phase_and_the_service),
        cmocka_unit_test(a_bad_service_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
