/* What becomes of work while a run ends. */
#include "support/journal.h"
#include "support/rig.h"
#include "support/scratch.h"

static ce_result note(void *word, ce_context *context) {
    (void)context;
    journal_add("%s", (const char *)word);
    return CE_OK;
}

static ce_result post(const char *word) {
    return ce_dispatch(rig.context, CE_OWNER_PLATFORM, &(ce_work){note, (void *)word}, NULL);
}

static bool has_reached(ce_stage stage) {
    return ce_runtime_get_status(rig.runtime).stage >= stage;
}

static ce_result post_from_deinit(void *self, ce_context *context) {
    (void)self, (void)context;
    return post("from_deinit");
}

static ce_result post_from_quiesce(void *self, ce_context *context) {
    (void)self;
    note("quiesce", context);
    return post("from_quiesce");
}

static void work_posted_by_a_cleanup_hook_runs_before_the_next(void **state) {
    journal_clear();
    rig_begin(&(rig_desc){
        .runtime.mode = test_mode(state),
        .hooks = {.deinit_simulation = post_from_deinit, .quiesce = post_from_quiesce}});
    rig_end();
    assert_string_equal(journal_text(), "from_deinit quiesce from_quiesce");
}

static ce_result post_while_quiescing(void *data, ce_context *context) {
    (void)data, (void)context;
    test_await(has_reached(CE_STAGE_QUIESCING));
    return post("from_job");
}

static void work_posted_by_the_last_job_runs(void **state) {
    for (int round = 0; round < 20; round++) {
        journal_clear();
        rig_begin(&(rig_desc){.runtime.mode = test_mode(state)});
        assert_ok(
            ce_job_submit(rig.context, (ce_group){0}, &(ce_work){post_while_quiescing}, NULL));
        rig_end();
        assert_string_equal(journal_text(), "from_job");
    }
}

/* The autosave of docs/lifecycle.md. */
typedef struct saver {
    ce_group saves;
    ce_path path;
    char state;
    bool loaded, fails_to_load;
    atomic_bool finishing;
} saver;

static ce_result load(void *self, ce_context *context) {
    saver *g = self;
    CE_TRY(ce_group_create(context, &(ce_group_desc){.concurrency = 1}, &g->saves));
    if (g->fails_to_load) return ce_fail(CE_ERROR_IO, "half way");
    g->state = '3';
    g->loaded = true;
    return CE_OK;
}

static ce_result save_older_state_slowly(void *self, ce_context *context) {
    (void)context;
    const saver *g = self;
    test_await(g->finishing);
    ce_time_sleep(20 * CE_MILLISECOND); /* Time for a last save that does not wait. */
    return ce_file_write(g->path.text, "2", 1);
}

static ce_result save_last_state(void *self, ce_context *context) {
    saver *g = self;
    g->finishing = true;
    if (!g->loaded) return CE_OK;
    CE_TRY(ce_group_drain(context, g->saves));
    return ce_file_write(g->path.text, &g->state, 1);
}

static ce_result begin_saver(saver *g, ce_run_mode mode) {
    g->path = test_scratch_path("save");
    assert_ok(ce_file_write(g->path.text, "1", 1));
    assert_ok(rig_create(
        &(rig_desc){.runtime.mode = mode,
                    .hooks = {.init_simulation = load, .deinit_simulation = save_last_state},
                    .game = g}));
    return ce_runtime_begin(rig.runtime);
}

static void assert_saved(const saver *g, const char *content) {
    ce_bytes bytes;
    assert_true(g->finishing);
    assert_ok(ce_file_read(&(ce_allocator){0}, g->path.text, 8, &bytes));
    assert_string_equal((const char *)bytes.data, content);
    ce_bytes_free(&bytes);
}

static void the_last_save_is_not_overwritten_by_an_older_one(void **state) {
    saver g = {0};
    assert_ok(begin_saver(&g, test_mode(state)));
    assert_ok(ce_job_submit(rig.context, g.saves, &(ce_work){save_older_state_slowly, &g}, NULL));
    rig_end();
    assert_saved(&g, "3");
}

static void a_failed_load_leaves_the_save_alone(void **state) {
    saver g = {.fails_to_load = true};
    assert_fails(begin_saver(&g, test_mode(state)), CE_ERROR_IO, "half way");
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_IO, "half way");
    rig_destroy();
    assert_saved(&g, "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(work_posted_by_a_cleanup_hook_runs_before_the_next),
        in_both_modes(work_posted_by_the_last_job_runs),
        in_both_modes(the_last_save_is_not_overwritten_by_an_older_one),
        in_both_modes(a_failed_load_leaves_the_save_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
