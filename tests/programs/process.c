#include "programs/child.h"

#include "support/scratch.h"
#include "support/test.h"

enum {
    KILL = 9 /* The signal, which Windows has no name for. */
};

static double now(void) {
    return (double)ce_time_now() / CE_SECOND;
}

double deadline_start(void) {
    return now() + 60;
}

void deadline_rest(double deadline, const char *awaited) {
    if (now() > deadline) fail_msg("gave up waiting for %s", awaited);
    ce_time_sleep(10 * CE_MILLISECOND);
}

ce_path child_file(const process *child, const char *name) {
    char whole[64];
    snprintf(whole, sizeof whole, "processes/%d-%s", child->number, name);
    return test_scratch_path(whole);
}

ce_path process_output_path(const process *child) {
    return child_file(child, "output");
}

process process_start(command what) {
    static int count;
    if (count == 0) assert_ok(ce_folder_create(test_scratch_path("processes").text));
    process child = {.number = ++count};
    child_start(what, &child);
    return child;
}

static void read_text(const process *child, const char *name, char *text, size_t capacity) {
    FILE *file = test_open_file(child_file(child, name).text, "r");
    size_t size = 0;
    for (int next; size + 1 < capacity && (next = getc(file)) != EOF; text[size++] = (char)next)
        size -= test_on_windows && next == '\n' && size > 0 && text[size - 1] == '\r';
    text[size] = '\0';
    fclose(file);
}

outcome process_peek(const process *child) {
    outcome result = {0};
    read_text(child, "output", result.output, sizeof result.output);
    read_text(child, "errors", result.errors, sizeof result.errors);
    return result;
}

static bool reap(process *child, outcome *result) {
    int exit_code = 0;
    if (!child_has_ended(child, &exit_code)) return false;
    child->id = 0;
    *result = process_peek(child);
    result->exit_code = exit_code;
    return true;
}

void process_assert_running(process *child) {
    outcome result;
    if (child->id > 0 && reap(child, &result))
        fail_msg("the program ended early, with %d: %s", result.exit_code, result.errors);
}

outcome process_finish(process *child) {
    outcome result;
    const double deadline = deadline_start();
    while (!reap(child, &result)) deadline_rest(deadline, "the program to end");
    return result;
}

void process_kill(process *child) {
    if (child->id <= 0) return;
    process_signal(child, KILL);
    fputs(process_finish(child).errors, stderr);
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
