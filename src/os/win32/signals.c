/* Windows ends the process as soon as the handler of a closing console or of an ending session
 * returns. So both run on threads other than the game's, and do not return before the run is over.
 */
#include "os/signals.h"

#include "os/win32/system.h"

#include <stdatomic.h>

enum {
    /* For what main() does after the run. The process usually ends long before this has passed. */
    GRACE_MS = 2000
};

static SRWLOCK lock = SRWLOCK_INIT;
static int watchers;
static HANDLE unwatched; /* An event. It is never closed, since a handler may be waiting for it. */
static HANDLE session_watcher;
static atomic_bool ending;

static void stop_and_await_exit(void) {
    ending = true;
    cei_signals_note();
    WaitForSingleObject(unwatched, INFINITE);
    Sleep(GRACE_MS);
}

static BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return !cei_signals_note();
    stop_and_await_exit();
    return TRUE;
}

/* Another program may still cancel the session's end after WM_QUERYENDSESSION, which the default
 * procedure agrees to. With a reason, Windows lets the user wait for a save that takes long. */
static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_QUERYENDSESSION) ShutdownBlockReasonCreate(window, L"Saving the game");
    if (message != WM_ENDSESSION) return DefWindowProcW(window, message, first, second);
    if (first) stop_and_await_exit();
    ShutdownBlockReasonDestroy(window);
    return 0;
}

/* A program that uses windows hears of the session's end only through one at the top level. */
static DWORD WINAPI watch_session(void *unused) {
    (void)unused;
    const WNDCLASSW kind = {.lpfnWndProc = on_message,
                            .hInstance = GetModuleHandleW(NULL),
                            .lpszClassName = L"Cadence session"};
    RegisterClassW(&kind); /* An earlier run may have done it. */
    HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 0, 0, NULL, NULL,
                                  kind.hInstance, NULL);
    if (!window) return 0;
    while (MsgWaitForMultipleObjects(1, &unwatched, FALSE, INFINITE, QS_ALLINPUT) ==
           WAIT_OBJECT_0 + 1) {
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageW(&message);
    }
    DestroyWindow(window);
    return 0;
}

void cei_signals_watch(void) {
    AcquireSRWLockExclusive(&lock);
    if (watchers++ == 0) {
        cei_signals_forget();
        if (!unwatched) unwatched = CreateEventW(NULL, TRUE, FALSE, NULL);
        ResetEvent(unwatched);
        SetConsoleCtrlHandler(on_console_event, TRUE);
        session_watcher = CreateThread(NULL, 0, watch_session, NULL, 0, NULL);
    }
    ReleaseSRWLockExclusive(&lock);
}

void cei_signals_unwatch(void) {
    AcquireSRWLockExclusive(&lock);
    if (--watchers == 0) {
        SetEvent(unwatched);
        /* This would wait for a handler that is running, and then be too late for main(). */
        if (!ending) SetConsoleCtrlHandler(on_console_event, FALSE);
        if (session_watcher) {
            /* A process that exits while that thread makes its window can hang. */
            if (!ending) WaitForSingleObject(session_watcher, GRACE_MS);
            CloseHandle(session_watcher);
        }
    }
    ReleaseSRWLockExclusive(&lock);
}
