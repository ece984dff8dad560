/* How a game with no console of its own prints, fails and is stopped. */
#include <windows.h>

#include "support/await.h"
#include "support/scratch.h"
#include "support/test.h"

#include <wchar.h>

static PROCESS_INFORMATION subject;

static void widen(const char *text, wchar_t *wide, int room) {
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, room));
}

/* `output` takes both of its streams, unless it is NULL. */
static void start(const char *arguments, HANDLE output) {
    ce_path folder;
    assert_ok(ce_path_executable_folder(&folder));
    char line[3 * sizeof folder.text];
    snprintf(line, sizeof line, "\"%s/subject.exe\" %s", folder.text, arguments);
    wchar_t wide[sizeof line];
    widen(line, wide, CE_COUNT_OF(wide));
    STARTUPINFOW how = {.cb = sizeof how,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdOutput = output,
                        .hStdError = output};
    assert_true(
        CreateProcessW(NULL, wide, NULL, NULL, output != NULL, 0, NULL, NULL, &how, &subject));
}

static DWORD finish(void) {
    DWORD code = 0;
    assert_int_equal(WaitForSingleObject(subject.hProcess, 60000), WAIT_OBJECT_0);
    GetExitCodeProcess(subject.hProcess, &code);
    return code;
}

static BOOL WINAPI ignore_event(DWORD event) {
    return TRUE;
}

static int open_console(void **state) {
    FreeConsole();
    /* A test that is started in the background inherits that Ctrl+C is ignored. */
    return !(AllocConsole() && SetConsoleCtrlHandler(NULL, FALSE) &&
             SetConsoleCtrlHandler(ignore_event, TRUE));
}

static int clear(void **state) {
    TerminateProcess(subject.hProcess, 1);
    FreeConsole();
    return 0;
}

static bool console_shows(const wchar_t *part) {
    HANDLE screen =
        CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    wchar_t text[1000] = L"";
    assert_true(ReadConsoleOutputCharacterW(screen, text, 999, (COORD){0, 0}, &(DWORD){0}));
    CloseHandle(screen);
    return wcsstr(text, part) != NULL;
}

static void it_prints_utf8_on_the_console_that_started_it(void **state) {
    const UINT code_page = GetConsoleOutputCP();
    start("--say \"grüße мир\" --fail \"çok Ελλάς\"", NULL);
    assert_int_equal(finish(), 1);
    assert_true(console_shows(L"grüße мир"));
    assert_true(console_shows(L"subject: update: çok Ελλάς"));
    assert_int_equal(GetConsoleOutputCP(), code_page);
}

static void redirected_output_stays_redirected(void **state) {
    HANDLE reading, writing;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    assert_true(CreatePipe(&reading, &writing, &inherited, 0));
    start("--headless --say 日本語 --fail 🙂", writing);
    CloseHandle(writing);
    assert_int_equal(finish(), 1);
    char text[200] = "";
    assert_true(ReadFile(reading, text, sizeof text - 1, &(DWORD){0}, NULL));
    CloseHandle(reading);
    assert_contains(text, "日本語\r\n");
    assert_contains(text, "subject: update: 🙂\r\n");
    assert_false(console_shows(L"subject"));
}

static bool box_says(HWND box, const wchar_t *expected) {
    for (HWND child = NULL; box && (child = FindWindowExW(box, child, L"Static", NULL));) {
        wchar_t text[100] = L"";
        SendMessageW(child, WM_GETTEXT, CE_COUNT_OF(text), (LPARAM)text);
        if (wcscmp(text, expected) == 0) return true;
    }
    return false;
}

static void with_nowhere_to_print_a_failure_is_shown_in_a_box(void **state) {
    FreeConsole();
    start("--fail \"çok Ελλάς\"", NULL);
    test_await(box_says(FindWindowW(L"#32770", L"subject"), L"update: çok Ελλάς"));
    assert_null(FindWindowW(L"GLFW30", L"subject"));
    PostMessageW(FindWindowW(L"#32770", L"subject"), WM_CLOSE, 0, 0);
    assert_int_equal(finish(), 1);

    /* Nobody would be there to close it. */
    start("--headless --fail oops", NULL);
    assert_int_equal(finish(), 1);
}

static void assert_saves_when(const char *flags, void (*stop)(void)) {
    const ce_path save = test_scratch_path("セーブ"), running = test_scratch_path("running");
    for (int concurrent = 0; concurrent < 2; concurrent++) {
        assert_ok(ce_file_remove(save.text));
        assert_ok(ce_file_remove(running.text));
        char arguments[3 * sizeof save.text];
        snprintf(arguments, sizeof arguments, "--save \"%s\" --running \"%s\" %s %s", save.text,
                 running.text, flags, concurrent ? "--concurrent" : "");
        start(arguments, NULL);
        test_await(ce_file_get_stamp(running.text) != 0);
        if (stop) stop();
        assert_int_equal(finish(), 0);
        assert_int_not_equal(ce_file_get_stamp(save.text), 0);
    }
}

static void press_control_c(void) {
    assert_true(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
}

static void control_c_stops_it_in_order(void **state) {
    assert_saves_when("", press_control_c);
}

static void closing_the_console_stops_it_in_order(void **state) {
    assert_saves_when("--close-console", NULL);
}

static BOOL CALLBACK end_session_for(HWND window, LPARAM really) {
    DWORD process = 0;
    GetWindowThreadProcessId(window, &process);
    if (process != subject.dwProcessId) return TRUE;
    SendMessageW(window, WM_QUERYENDSESSION, 0, ENDSESSION_LOGOFF);
    SendMessageW(window, WM_ENDSESSION, (WPARAM)really, ENDSESSION_LOGOFF);
    return TRUE;
}

/* As Windows does it, after one attempt that another program cancels. */
static void log_off(void) {
    test_await(FindWindowW(L"Cadence session", NULL));
    EnumWindows(end_session_for, FALSE);
    assert_int_equal(WaitForSingleObject(subject.hProcess, 500), WAIT_TIMEOUT);
    EnumWindows(end_session_for, TRUE);
    TerminateProcess(subject.hProcess, 0);
}

static void logging_off_waits_for_the_save(void **state) {
    assert_saves_when("", log_off);
}

static void an_argv_that_the_program_made_is_left_alone(void **state) {
    char *argv[] = {__argv[0], "--say", "é"};
    const char *said = NULL;
    ce_app_desc app = {.flags = &(ce_flag){"--say", .text = &said}, .flag_count = 1};
    assert_ok(ce_app_parse(3, argv, &app));
    assert_string_equal(said, "é");
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, open_console, clear)
    const struct CMUnitTest tests[] = {
        CASE(it_prints_utf8_on_the_console_that_started_it),
        CASE(redirected_output_stays_redirected),
        CASE(with_nowhere_to_print_a_failure_is_shown_in_a_box),
        CASE(control_c_stops_it_in_order),
        CASE(closing_the_console_stops_it_in_order),
        CASE(logging_off_waits_for_the_save),
        CASE(an_argv_that_the_program_made_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
