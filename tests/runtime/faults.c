/* Fails each thing that a run depends on, one run for each, on real OpenGL. Then it does so with
 * every module in the game. "test_faults --long" is the long form of that second part. */
#include "runtime/busy_game.h"
#include "support/journal.h"

typedef struct place {
    const char *name;
    ce_phase phase;
    int visit; /* Which fails. Zero is the first. */
} place;

static const place places[] = {
    {"attach", CE_PHASE_RENDERER_START},
    {"start_renderer", CE_PHASE_RENDERER_START},
    {"start_input", CE_PHASE_INPUT_START},
    {"init_platform", CE_PHASE_INIT_PLATFORM},
    {"poll", CE_PHASE_POLL},
    {"poll", CE_PHASE_POLL, 3},
    {"poll_input", CE_PHASE_POLL, 2},
    {"set_title", CE_PHASE_WINDOW},
    {"set_fullscreen", CE_PHASE_WINDOW},
    {"set_cursor", CE_PHASE_WINDOW},
    {"set_vsync", CE_PHASE_WINDOW},
    {"set_size", CE_PHASE_WINDOW},
    {"init_simulation", CE_PHASE_INIT_SIMULATION},
    {"view_watcher", CE_PHASE_VIEW_WATCHER},
    {"view_watcher", CE_PHASE_VIEW_WATCHER, 1},
    {"ready", CE_PHASE_MILESTONE},
    {"maintenance", CE_PHASE_MAINTENANCE, 1},
    {"simulation_work", CE_PHASE_TASK},
    {"platform_work", CE_PHASE_TASK},
    {"job", CE_PHASE_TASK},
    {"job", CE_PHASE_TASK, 2},
    {"range", CE_PHASE_UPDATE},
    {"close_handler", CE_PHASE_CLOSE_HANDLER},
    {"step_service", CE_PHASE_STEP_SERVICE, 1},
    {"update", CE_PHASE_UPDATE},
    {"update", CE_PHASE_UPDATE, 2},
    {"prepare", CE_PHASE_PREPARE},
    {"prepare", CE_PHASE_PREPARE, 1},
    {"prepare", CE_PHASE_PREPARE, 2},
    {"create_texture", CE_PHASE_RESOURCES},
    {"create_texture", CE_PHASE_RESOURCES, 2},
    {"write_texture", CE_PHASE_RESOURCES},
    {"get_progress", CE_PHASE_RESOURCES, 1},
    {"draw", CE_PHASE_DRAW},
    {"draw", CE_PHASE_DRAW, 2},
    {"present", CE_PHASE_PRESENT, 1},
    {"create_geometry", CE_PHASE_RESOURCES},
    {"create_pipeline", CE_PHASE_RESOURCES},
    {"lend_block", CE_PHASE_DRAW},
    {"lend_block", CE_PHASE_DRAW, 2},
    {"paint", CE_PHASE_RESOURCES},
    {"read_texture", CE_PHASE_RESOURCES},
    {"poll_read", CE_PHASE_RESOURCES},
    {"part", CE_PHASE_PREPARE, 1},
    {"draw_over", CE_PHASE_DRAW_OVER, 1},
    {"read_screen", CE_PHASE_SCREENSHOT},
    {"finish", CE_PHASE_SCREENSHOT},
};

/* In the order that they come. */
static const place cleanups[] = {
    {"shutdown_starting", CE_PHASE_MILESTONE},
    {"deinit_simulation", CE_PHASE_DEINIT_SIMULATION},
    {"quiescing", CE_PHASE_MILESTONE},
    {"quiesce", CE_PHASE_QUIESCE},
    {"deinit_platform", CE_PHASE_DEINIT_PLATFORM},
    {"finish", CE_PHASE_RENDERER_STOP, 1},
    {"stopped", CE_PHASE_MILESTONE},
};

typedef struct plan {
    const place *first;
    const place *cleanups; /* Fail as well. */
    size_t cleanup_count;
    long long allocation; /* Which fails, from 1. */
    int thread;           /* The same. */
    module_game *modules;
} plan;

static bool is_long;
static plan current;
static atomic_int visits, threads;

bool test_allows_thread(void) {
    return ++threads != current.thread;
}

static ce_result reach(const char *name) {
    if (strcmp(name, "get_progress") != 0 && strcmp(name, "poll_read") != 0)
        journal_add("%s", name);
    const place *first = current.first;
    if (first && strcmp(name, first->name) == 0 && visits++ == first->visit)
        return ce_fail(CE_ERROR_FAILED, "planted in %s", name);
    for (size_t i = 0; i < current.cleanup_count; i++) {
        if (strcmp(name, current.cleanups[i].name) == 0)
            return ce_fail(CE_ERROR_IO, "planted in %s", name);
    }
    return CE_OK;
}

static void assert_paired(const char *start, const char *cleanup) {
    if (journal_count(start) > 1 || journal_count(start) != journal_count(cleanup))
        fail_msg("%s and %s are no pair in: %s", start, cleanup, journal_text());
}

typedef struct outcome {
    ce_result result;
    char message[CE_MESSAGE_SIZE];
    ce_failure_report report;
    int frames;
} outcome;

/* Checks all that must hold whatever failed. */
static outcome run(ce_run_mode mode, plan faults) {
    current = faults;
    visits = threads = 0;
    journal_clear();
    busy_game game = {reach, faults.modules};
    rig_desc desc = busy_game_describe(&game, mode);
    desc.refuse_request = faults.allocation;
    desc.context.strict = true;
    /* A new GL context for each takes minutes here. The counting heap finds leaks in any build. */
#if defined __SANITIZE_THREAD__ || defined __SANITIZE_ADDRESS__ || defined _WIN32
    if (faults.allocation) desc.opengl = false;
#endif
    if (faults.modules && (faults.allocation || !is_long)) desc.opengl = false;
    if (!desc.opengl) desc.runtime.screenshot_path = NULL;
    outcome end = {.result = rig_create(&desc)};
    rig.expects_complaints = true;
    if (end.result == CE_OK) end.result = ce_runtime_run(rig.runtime);
    snprintf(end.message, sizeof end.message, "%s", ce_error_message());
    const long long requests = rig.heap.requests;
    if (rig.runtime) assert_ok(ce_runtime_get_failures(rig.runtime, &end.report));
    assert_int_equal(rig.heap.requests, requests);
    assert_true(ce_runtime_get_stats(rig.runtime).frames_published <= game.whole_frames);
    rig_destroy();

    if (end.report.count > 0) assert_int_equal(end.result, end.report.failures[0].result);
    /* Only the secondary failures are logged, so OpenGL had nothing to say. An asset store also
     * logs the loads that a fault has ended. */
    if (!faults.modules)
        assert_int_equal(rig.complaints, end.report.count ? end.report.count - 1 : 0);
    assert_paired("attach", "detach");
    assert_paired("start_renderer", "stop_renderer");
    assert_paired("start_input", "stop_input");
    assert_paired("init_platform", "quiesce");
    assert_paired("init_platform", "deinit_platform");
    assert_paired("init_simulation", "deinit_simulation");
    assert_paired("shutdown_starting", "stopped");
    assert_int_equal(game.partial_frames, 0);
    assert_int_equal(game.undisposed, 0);
    end.frames = game.frames;
    return end;
}

static void assert_first(const outcome *end, const place *first) {
    if (end->result != CE_ERROR_FAILED || end->report.failures[0].phase != first->phase)
        fail_msg("failing %s gave %s: %s", first->name, ce_result_name(end->result), end->message);
    assert_contains(end->message, ce_phase_name(first->phase));
    assert_contains(end->message, "planted in");
    assert_contains(end->message, first->name);
}

static void with_no_fault_the_game_ends_well(void **state) {
    const outcome end = run(test_mode(state), (plan){0});
    assert_int_equal(end.result, CE_OK);
    assert_int_equal(end.frames, 3);
}

static void each_hook_service_and_adapter_call_fails(void **state) {
    for (size_t i = 0; i < CE_COUNT_OF(places) + CE_COUNT_OF(cleanups); i++) {
        const place *first =
            i < CE_COUNT_OF(places) ? &places[i] : &cleanups[i - CE_COUNT_OF(places)];
        const outcome end = run(test_mode(state), (plan){first});
        assert_first(&end, first);
    }
}

/* All of the cleanup fails at once, so each step of it is a second failure that the next must
 * outlive. */
static void cleanup_fails_after_each_failure(void **state) {
    for (size_t i = 0; i < CE_COUNT_OF(places); i++) {
        /* The last job may still be running when cleanup starts. */
        if (strcmp(places[i].name, "job") == 0 && places[i].visit > 0) continue;
        const outcome end =
            run(test_mode(state), (plan){&places[i], cleanups, CE_COUNT_OF(cleanups)});
        assert_first(&end, &places[i]);
        size_t next = 1;
        while (next < end.report.count && end.report.failures[next].result != CE_ERROR_IO) next++;
        size_t omitted = 0;
        for (const place *cleanup = cleanups; cleanup < cleanups + CE_COUNT_OF(cleanups);
             cleanup++) {
            if (journal_count(cleanup->name) == 0) continue;
            if (next == end.report.count) {
                omitted++;
            } else {
                assert_int_equal(end.report.failures[next].phase, cleanup->phase);
                assert_contains(end.report.failures[next].message, cleanup->name);
                next++;
            }
        }
        assert_int_equal(next, end.report.count);
        assert_int_equal(omitted, end.report.omitted);
    }
}

static void each_thread_fails_to_start(void **state) {
    int thread = 1;
    for (;; thread++) {
        const outcome end = run(test_mode(state), (plan){.thread = thread});
        if (threads < thread) break;
        assert_int_equal(end.result, CE_ERROR_PLATFORM);
        assert_contains(end.message, "start the thread");
    }
    assert_true(thread > 1 + (test_mode(state) == CE_RUN_CONCURRENT));
}

static void each_allocation_fails(void **state) {
    long long allocation = 1;
    for (;; allocation++) {
        const outcome end = run(test_mode(state), (plan){.allocation = allocation});
        if (rig.heap.requests < allocation) break;
        if (end.result != CE_ERROR_MEMORY)
            fail_msg("allocation %lld gave %s: %s", allocation, ce_result_name(end.result),
                     end.message);
        assert_contains(end.message, "memory");
    }
    print_message("%lld allocations\n", allocation - 1);
    assert_true(allocation > 40);
}

static void each_place_fails_with_every_module(void **state) {
    size_t reached = 0;
    for (size_t i = 0; i < CE_COUNT_OF(places); i++) {
        module_game modules = {.waits = true, .tidies = i % 2};
        const outcome end = run(test_mode(state), (plan){&places[i], .modules = &modules});
        if (visits <= places[i].visit) continue; /* Only OpenGL gets there. */
        assert_int_equal(end.result, CE_ERROR_FAILED);
        assert_contains(end.message, "planted in");
        reached++;
    }
    assert_true(reached >= CE_COUNT_OF(places) - (is_long ? 0 : 8));
}

/* The short form takes every 7th. */
static void each_allocation_fails_with_every_module(void **state) {
    long long allocation = 1;
    int survived = 0;
    for (int runs = 0;; allocation += is_long ? 1 : 7, runs++) {
        module_game modules = {.waits = true, .tidies = runs % 2};
        const outcome end =
            run(test_mode(state), (plan){.allocation = allocation, .modules = &modules});
        if (rig.heap.requests < allocation) {
            assert_int_equal(end.result, CE_OK);
            assert_int_equal(end.frames, 3);
            assert_non_null(modules.nav);
            break;
        }
        survived += end.result == CE_OK;
        if (end.result != CE_ERROR_MEMORY && end.result != CE_OK)
            fail_msg("allocation %lld gave %s: %s", allocation, ce_result_name(end.result),
                     end.message);
    }
    /* The store frees uploaded pixels itself if it cannot have a job do that. Threads race for the
     * numbers, so several runs may hit that one. */
    assert_in_range(survived, 0, 12);
    print_message("%lld allocations\n", (long long)rig.heap.requests);
}

int main(int argc, char **argv) {
    is_long = argc > 1 && strcmp(argv[1], "--long") == 0;
    module_game_write_files();
    const struct CMUnitTest tests[] = {
        in_both_modes(with_no_fault_the_game_ends_well),
        in_both_modes(each_hook_service_and_adapter_call_fails),
        in_both_modes(cleanup_fails_after_each_failure),
        in_both_modes(each_thread_fails_to_start),
        in_both_modes(each_allocation_fails),
        in_both_modes(each_place_fails_with_every_module),
        in_both_modes(each_allocation_fails_with_every_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
