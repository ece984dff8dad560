/* Pasting from programs on an X server: sound ones, frozen ones and ones with much to give. */
#include "programs/desktop.h"
#include "support/scratch.h"
#include "support/test.h"

#include <X11/Xlib.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>

static ce_context *context;
static ce_runtime *runtime;
static process owner;
static Display *display;
static int warnings;

/* While the library is to give up, each of its rests counts as long. Otherwise they count for
 * nothing, so that a busy machine makes no sound program look frozen. */
static atomic_bool impatient;
static _Atomic int64_t now = 1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void __real_ce_time_sleep(int64_t duration_ns);
void __wrap_ce_time_sleep(int64_t duration_ns) {
    now += impatient ? 100 * duration_ns : duration_ns / 1000;
    __real_ce_time_sleep(duration_ns);
}

int64_t __wrap_ce_time_now(void) {
    return now;
}
// NOLINTEND(bugprone-reserved-identifier)

static void count_warning(void *self, ce_log_level level, const char *message) {
    (void)self;
    warnings += level == CE_LOG_WARNING && strstr(message, "does not answer");
}

static int begin(void **state) {
    (void)state;
    display = XOpenDisplay(NULL);
    warnings = 0;
    impatient = false;
    assert_ok(ce_context_create(
        &(ce_context_desc){.width = 32, .height = 32, .logger.write = count_warning}, &context));
    assert_ok(ce_runtime_create(context, NULL, &(ce_game_vtable){0}, NULL, &runtime));
    assert_ok(ce_runtime_begin(runtime));
    return 0;
}

/* Its chatter is of no interest. */
static void stop_owner(void) {
    if (owner.id > 0 && kill(owner.id, SIGKILL) == 0) process_finish(&owner);
}

static int end(void **state) {
    (void)state;
    assert_ok(ce_runtime_end(runtime));
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(context));
    stop_owner();
    XCloseDisplay(display);
    return 0;
}

static Window clipboard_owner(void) {
    return XGetSelectionOwner(display, XInternAtom(display, "CLIPBOARD", False));
}

static void await_owner(bool wanted) {
    for (const double deadline = deadline_start(); (clipboard_owner() != None) != wanted;)
        deadline_rest(deadline, "the clipboard to change hands");
}

static void start_owner(const char *target, const char *text) {
    stop_owner();
    await_owner(false);
    const ce_path path = test_scratch_path("text");
    assert_ok(ce_file_write(path.text, text, strlen(text)));
    owner = process_start((command){
        .arguments = WORDS("xclip", "-selection", "clipboard", "-quiet", "-t", target, path.text)});
    await_owner(true);
}

static void freeze_owner(void) {
    assert_int_equal(kill(owner.id, SIGSTOP), 0);
    assert_int_equal(waitpid(owner.id, NULL, WUNTRACED), owner.id);
    impatient = true;
}

static bool pastes(const char *expected) {
    ce_bytes text;
    assert_ok(ce_clipboard_get(context, &text));
    const bool same = strcmp((const char *)text.data, expected) == 0;
    ce_bytes_free(&text);
    return same;
}

static char *long_text(size_t size) {
    static char text[CE_CLIPBOARD_LIMIT + 2];
    for (size_t i = 0; i < size; i += 1000)
        memset(text + i, 'a' + (int)(i % 23), size - i < 1000 ? size - i : 1000);
    text[size] = '\0';
    return text;
}

static void text_comes_in_either_encoding_and_in_pieces(void **state) {
    (void)state;
    start_owner("STRING", "caf\xE9");
    assert_true(pastes("caf\u00E9"));
    start_owner("image/png", "no text");
    assert_true(pastes(""));
    start_owner("UTF8_STRING", long_text(3000000));
    assert_true(pastes(long_text(3000000)));
    start_owner("UTF8_STRING", long_text(CE_CLIPBOARD_LIMIT + 1));
    for (int i = 0; i < 2; i++)
        assert_fails(ce_clipboard_get(context, &(ce_bytes){0}), CE_ERROR_LIMIT, "16777216 bytes");
    assert_int_equal(warnings, 0);
}

/* The text is long, so the owner wakes to a transfer that it must finish before it serves another.
 */
static void a_frozen_owner_is_waited_for_once_and_heard_when_it_wakes(void **state) {
    (void)state;
    start_owner("UTF8_STRING", long_text(3000000));
    freeze_owner();
    const int64_t start = now;
    for (int i = 0; i < 5; i++) assert_true(pastes(""));
    assert_in_range(now - start, CE_SECOND, CE_SECOND + CE_SECOND / 3);
    assert_int_equal(warnings, 1);

    impatient = false;
    assert_int_equal(kill(owner.id, SIGCONT), 0);
    assert_true(pastes(long_text(3000000)));

    freeze_owner();
    assert_true(pastes(""));
    impatient = false;
    start_owner("UTF8_STRING", "another");
    assert_true(pastes("another"));
    assert_ok(ce_clipboard_set(context, "ours"));
    assert_true(pastes("ours"));
}

/* The manager is this test's connection, which answers nothing. The teardown must not hang. */
static void a_frozen_clipboard_manager_does_not_hold_up_the_exit(void **state) {
    (void)state;
    const Window manager =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "CLIPBOARD_MANAGER", False), manager,
                       CurrentTime);
    assert_ok(ce_clipboard_set(context, "ours"));
    assert_true(clipboard_owner() != None);
    impatient = true;
}

#define with_window(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        with_window(text_comes_in_either_encoding_and_in_pieces),
        with_window(a_frozen_owner_is_waited_for_once_and_heard_when_it_wakes),
        with_window(a_frozen_clipboard_manager_does_not_hold_up_the_exit),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
