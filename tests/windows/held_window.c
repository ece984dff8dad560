/* The game goes on while Windows runs a message loop of its own for the window's frame. */
#include <windows.h>

#include "support/await.h"
#include "support/test.h"

typedef struct message {
    UINT kind;
    WPARAM first;
} message;

typedef struct user {
    message hold, release;
    ce_runtime *runtime;
    HWND window;
    bool held_throughout;
} user;

static bool is_held(HWND window) {
    GUITHREADINFO about = {.cbSize = sizeof about};
    GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &about);
    return about.hwndCapture != NULL;
}

/* With the pointer on the title bar. */
static void post(HWND window, message sent) {
    RECT frame;
    GetWindowRect(window, &frame);
    PostMessageW(window, sent.kind, sent.first, MAKELPARAM(frame.left + 60, frame.top + 12));
}

static void await_progress(ce_runtime *runtime) {
    const ce_stats before = ce_runtime_get_stats(runtime);
    test_await(ce_runtime_get_stats(runtime).updates > before.updates + 10);
    test_await(ce_runtime_get_stats(runtime).frames_presented > before.frames_presented + 10);
}

static void hold_and_release(void *self) {
    user *u = self;
    await_progress(u->runtime);
    post(u->window, u->hold);
    test_await(is_held(u->window));
    await_progress(u->runtime);
    u->held_throughout = is_held(u->window);
    if (u->release.kind) post(u->window, u->release);
    ce_runtime_stop(u->runtime);
}

static void tap_menu_keys(void *self) {
    user *u = self;
    static const WPARAM keys[] = {VK_MENU, VK_F10};
    for (size_t i = 0; i < CE_COUNT_OF(keys); i++) {
        PostMessageW(u->window, WM_SYSKEYDOWN, keys[i], keys[i] == VK_MENU ? 1 << 29 : 0);
        PostMessageW(u->window, WM_SYSKEYUP, keys[i], (LPARAM)3 << 30);
        await_progress(u->runtime);
        u->held_throughout |= is_held(u->window);
    }
    ce_runtime_stop(u->runtime);
}

static void play(user u, void (*act)(void *self), bool expect_held) {
    for (ce_run_mode mode = CE_RUN_SEQUENTIAL; mode <= CE_RUN_CONCURRENT; mode++) {
        ce_context *context;
        assert_ok(ce_context_create(
            &(ce_context_desc){.title = "held window", .width = 240, .height = 100}, &context));
        assert_ok(ce_runtime_create(context, &(ce_runtime_desc){.mode = mode}, &(ce_game_vtable){0},
                                    NULL, &u.runtime));
        u.window = FindWindowW(NULL, L"held window");
        assert_non_null(u.window);
        ce_thread thread;
        assert_ok(ce_thread_start(&thread, "user", act, &u));
        const ce_result result = ce_runtime_run(u.runtime);
        ce_thread_join(&thread);
        assert_ok(result);
        assert_int_equal(u.held_throughout, expect_held);
        ce_runtime_destroy(u.runtime);
        ce_context_destroy(context);
    }
}

static void while_it_is_moved(void **state) {
    play((user){{WM_SYSCOMMAND, SC_MOVE}, {WM_KEYDOWN, VK_ESCAPE}}, hold_and_release, true);
}

static void while_it_is_resized(void **state) {
    play((user){{WM_SYSCOMMAND, SC_SIZE + WMSZ_RIGHT}, {WM_LBUTTONUP}}, hold_and_release, true);
}

static void while_its_title_bar_is_held(void **state) {
    play((user){{WM_NCLBUTTONDOWN, HTCAPTION}, {WM_LBUTTONUP}}, hold_and_release, true);
    play((user){{WM_NCRBUTTONDOWN, HTCAPTION}, {WM_RBUTTONUP}}, hold_and_release, true);
}

static void while_its_close_button_is_held(void **state) {
    play((user){{WM_NCLBUTTONDOWN, HTCLOSE}, {WM_LBUTTONUP}}, hold_and_release, true);
}

static void while_its_menu_is_open_which_a_stop_closes(void **state) {
    play((user){{WM_SYSCOMMAND, SC_MOUSEMENU + HTSYSMENU}}, hold_and_release, true);
}

static void after_alt_or_f10(void **state) {
    play((user){0}, tap_menu_keys, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_it_is_moved),
        cmocka_unit_test(while_it_is_resized),
        cmocka_unit_test(while_its_title_bar_is_held),
        cmocka_unit_test(while_its_close_button_is_held),
        cmocka_unit_test(after_alt_or_f10),
        cmocka_unit_test(while_its_menu_is_open_which_a_stop_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
