/* What would end a POSIX process on the spot still lets the game save. Each game is a child. */
#include "programs/desktop.h"
#include "support/await.h"
#include "support/scratch.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static ce_path running, save;
static ce_result (*on_update)(ce_tick *tick);

/* Once its server is gone, Xlib unlocks a mutex of its own that it does not hold. */
// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's name.
const char *__tsan_default_suppressions(void) {
    return "mutex:libX11.so\n";
}

static ce_result update(void *game, ce_tick *tick) {
    if (tick->index == 3) CE_TRY(ce_file_write(running.text, NULL, 0));
    return on_update ? on_update(tick) : CE_OK;
}

static ce_result deinit_simulation(void *game, ce_context *context) {
    return ce_file_write(save.text, "saved", 5);
}

static pid_t start(ce_app_desc app, void (*set_up)(void)) {
    running = test_scratch_path("running");
    save = test_scratch_path("save");
    assert_ok(ce_file_remove(running.text));
    assert_ok(ce_file_remove(save.text));
    const pid_t child = fork();
    if (child != 0) return child;
    static const int inherited[] = {SIGHUP, SIGPIPE, SIGXFSZ, SIGSEGV};
    for (size_t i = 0; i < CE_COUNT_OF(inherited); i++) signal(inherited[i], SIG_DFL);
    alarm(60);
    if (set_up) set_up();
    const ce_game_vtable hooks = {.update = update, .deinit_simulation = deinit_simulation};
    _exit(ce_main(0, NULL, &app, &hooks, NULL));
}

static void assert_saved(pid_t child, int exit_code) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFSIGNALED(status)) fail_msg("it was ended by: %s", strsignal(WTERMSIG(status)));
    assert_int_equal(WEXITSTATUS(status), exit_code);
    assert_int_not_equal(ce_file_get_stamp(save.text), 0);
}

static void a_hangup_stops_the_run_in_order(void **state) {
    for (ce_run_mode mode = CE_RUN_SEQUENTIAL; mode <= CE_RUN_CONCURRENT; mode++) {
        const pid_t child = start((ce_app_desc){{CE_BACKEND_NULL}, {.mode = mode}}, NULL);
        test_await(ce_file_get_stamp(running.text) != 0);
        kill(child, SIGHUP);
        assert_saved(child, 0);
    }
}

static void ignore_hangups(void) {
    signal(SIGHUP, SIG_IGN);
}

static ce_result hang_up_and_go_on(ce_tick *tick) {
    raise(SIGHUP);
    return tick->index == 5 ? ce_fail(CE_ERROR_USAGE, "it went on, as it should") : CE_OK;
}

static void under_nohup_it_does_not(void **state) {
    on_update = hang_up_and_go_on;
    assert_saved(start((ce_app_desc){{CE_BACKEND_NULL}}, ignore_hangups), 2);
    on_update = NULL;
}

static void limit_files(void) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1024, 1024});
    freopen("/dev/null", "w", stderr);
}

static void close_output(void) {
    int ends[2];
    if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDERR_FILENO) < 0) _exit(99);
}

static ce_result write_too_much(ce_tick *tick) {
    static const char much[2048];
    ce_log(NULL, CE_LOG_WARNING, "this may go to a closed pipe");
    ce_file_write(running.text, much, sizeof much);
    return CE_OK;
}

static void a_closed_pipe_or_a_size_limit_only_fails_the_write(void **state) {
    const ce_app_desc app = {{CE_BACKEND_NULL}, {.tick_limit = 5}};
    on_update = write_too_much;
    assert_saved(start(app, limit_files), 0);
    assert_saved(start(app, close_output), 0);
    on_update = NULL;
}

static void losing_the_x_server_fails_the_run_in_order(void **state) {
    for (ce_run_mode mode = CE_RUN_SEQUENTIAL; mode <= CE_RUN_CONCURRENT; mode++) {
        assert_int_equal(desktop_start(state), 0);
        /* With no vsync, the loss is likely to come in the middle of a frame. */
        const ce_app_desc app = {{.width = 320, .height = 240, .no_vsync = true}, {.mode = mode}};
        const pid_t child = start(app, NULL);
        test_await(ce_file_get_stamp(running.text) != 0);
        desktop_stop(state);
        assert_saved(child, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hangup_stops_the_run_in_order),
        cmocka_unit_test(under_nohup_it_does_not),
        cmocka_unit_test(a_closed_pipe_or_a_size_limit_only_fails_the_write),
        cmocka_unit_test(losing_the_x_server_fails_the_run_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
