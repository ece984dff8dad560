#include "programs/process.h"

#include "support/test.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double deadline_start(void) {
    return now() + 60;
}

void deadline_rest(double deadline, const char *awaited) {
    if (now() > deadline) fail_msg("gave up waiting for %s", awaited);
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

static _Noreturn void become(command what, const process *child) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGINT, SIG_DFL); /* A shell has its background jobs ignore it. */
    dup2(child->output, STDOUT_FILENO);
    dup2(child->errors, STDERR_FILENO);
    for (const char *const *entry = what.environment; entry && *entry; entry++) {
        if (strchr(*entry, '=')) {
            putenv((char *)*entry);
        } else {
            unsetenv(*entry);
        }
    }
    if (!what.folder || chdir(what.folder) == 0)
        execvp(what.arguments[0], (char *const *)what.arguments);
    perror(what.arguments[0]);
    _exit(127);
}

process process_start(command what) {
    process child = {.output = memfd_create("output", MFD_CLOEXEC),
                     .errors = memfd_create("errors", MFD_CLOEXEC)};
    assert_true(child.output >= 0 && child.errors >= 0);
    child.id = fork();
    assert_true(child.id >= 0);
    if (child.id == 0) become(what, &child);
    return child;
}

static void take_text(int file, char *text, size_t capacity) {
    const ssize_t size = pread(file, text, capacity - 1, 0);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    assert_true(size >= 0);
}

static bool reap(process *child, int options, outcome *result) {
    int status = 0;
    if (waitpid(child->id, &status, options) != child->id) return false;
    child->id = 0;
    result->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    take_text(child->output, result->output, sizeof result->output);
    take_text(child->errors, result->errors, sizeof result->errors);
    return true;
}

void process_assert_running(process *child) {
    outcome result;
    if (reap(child, WNOHANG, &result))
        fail_msg("the program ended early, with %d: %s", result.exit_code, result.errors);
}

outcome process_finish(process *child) {
    outcome result;
    const double deadline = deadline_start();
    while (!reap(child, WNOHANG, &result)) deadline_rest(deadline, "the program to end");
    return result;
}

void process_kill(process *child) {
    if (child->id <= 0) return;
    kill(child->id, SIGKILL);
    outcome result;
    if (reap(child, 0, &result)) fputs(result.errors, stderr);
}

outcome process_run(command what) {
    process child = process_start(what);
    return process_finish(&child);
}

void assert_quiet_success(outcome result) {
    assert_string_equal(result.errors, "");
    assert_string_equal(result.output, "");
    assert_int_equal(result.exit_code, 0);
}
