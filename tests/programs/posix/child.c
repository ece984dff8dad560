#include "programs/child.h"

#include "support/test.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become(command what, FILE *output, FILE *errors) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGINT, SIG_DFL); /* A shell has its background jobs ignore it. */
    dup2(fileno(output), STDOUT_FILENO);
    dup2(fileno(errors), STDERR_FILENO);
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

void child_start(command what, process *child) {
    FILE *output = test_open_file(child_file(child, "output").text, "we");
    FILE *errors = test_open_file(child_file(child, "errors").text, "we");
    child->id = fork();
    if (child->id == 0) become(what, output, errors);
    fclose(output);
    fclose(errors);
    assert_true(child->id > 0);
}

bool child_has_ended(const process *child, int *exit_code) {
    int status = 0;
    if (waitpid(child->id, &status, WNOHANG) != child->id) return false;
    *exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return true;
}

void process_signal(const process *child, int number) {
    assert_true(child->id > 0);
    assert_int_equal(kill(child->id, number), 0);
}
