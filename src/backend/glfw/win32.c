/* While the user holds a window's title bar, border or buttons, or has its system menu open,
 * Windows runs a message loop of its own and glfwPollEvents() does not return. Some of those loops
 * take only the mouse's messages, so a timer would not fire in them. But every loop delivers what
 * another thread sends. So for that time a thread sends ticks, and each lets the game catch up. */
#include "backend/glfw/window.h"

#include <ce/clock.h>
#include <ce/thread.h>

#include "os/win32/system.h"

#include <stdatomic.h>

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

#define WM_TICK (WM_APP + 0xCE)
#define PROPERTY L"Cadence window"

typedef struct hold {
    HWND handle;
    atomic_bool over;
    atomic_bool tick_pending;
} hold;

/* What is sent goes ahead of the mouse's messages, so a pause follows each tick's end. */
static void send_ticks(void *self) {
    hold *held = self;
    while (!held->over) {
        const bool was_idle = !held->tick_pending;
        ce_time_sleep(CE_MILLISECOND);
        if (!was_idle) continue;
        held->tick_pending = true;
        SendNotifyMessageW(held->handle, WM_TICK, 0, 0);
    }
}

/* A tick may arrive after its hold is over. */
static void tick(cei_glfw_window *window, HWND handle) {
    hold *held = window->hold;
    if (!held) return;
    if (!cei_window_refresh(window)) SendMessageW(handle, WM_CANCELMODE, 0, 0);
    held->tick_pending = false;
}

/* GLFW keeps Alt and F10, which send SC_KEYMENU, from opening the menu. */
static bool may_start_loop(UINT message, WPARAM first) {
    return message == WM_NCLBUTTONDOWN || message == WM_NCLBUTTONDBLCLK ||
           message == WM_NCRBUTTONDOWN || message == WM_NCRBUTTONUP || message == WM_CONTEXTMENU ||
           (message == WM_SYSCOMMAND && (first & 0xFFF0) != SC_KEYMENU);
}

static LRESULT CALLBACK on_message(HWND handle, UINT message, WPARAM first, LPARAM second) {
    cei_glfw_window *window = GetPropW(handle, PROPERTY);
    const WNDPROC pass_on = (WNDPROC)GetClassLongPtrW(handle, GCLP_WNDPROC); /* GLFW's. */
    if (message == WM_TICK) {
        tick(window, handle);
        return 0;
    }
    hold held = {.handle = handle};
    ce_thread ticker;
    if (window->hold || !may_start_loop(message, first) ||
        ce_thread_start(&ticker, "ce window hold", send_ticks, &held) != CE_OK)
        return CallWindowProcW(pass_on, handle, message, first, second);
    window->hold = &held;
    const LRESULT result = CallWindowProcW(pass_on, handle, message, first, second);
    window->hold = NULL;
    held.over = true;
    ce_thread_join(&ticker);
    return result;
}

void cei_window_hook(cei_glfw_window *window) {
    HWND handle = glfwGetWin32Window(window->handle);
    if (SetPropW(handle, PROPERTY, window))
        SetWindowLongPtrW(handle, GWLP_WNDPROC, (LONG_PTR)on_message);
}

void cei_window_unhook(cei_glfw_window *window) {
    HWND handle = glfwGetWin32Window(window->handle);
    SetWindowLongPtrW(handle, GWLP_WNDPROC, (LONG_PTR)GetClassLongPtrW(handle, GCLP_WNDPROC));
    RemovePropW(handle, PROPERTY);
}
