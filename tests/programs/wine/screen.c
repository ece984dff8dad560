/* All that share a Wine prefix share its X server, which tests/wine starts, so tests take turns. */
#include "programs/screen.h"

#include "support/test.h"

#include <windows.h>

static ce_file_lock turn;
static HWND window;
static char x11_window[24];

int desktop_start(void **state) {
    (void)state;
    assert_ok(ce_file_lock_take("C:/desktop.lock", 600 * CE_SECOND, &turn));
    desktop_set_layout("us", NULL);
    desktop_send(WORDS("mousemove", "400", "400"));
    return 0;
}

int desktop_stop(void **state) {
    (void)state;
    ce_file_lock_release(&turn);
    return 0;
}

static BOOL CALLBACK consider(HWND candidate, LPARAM unused) {
    const size_t id = (size_t)GetPropW(candidate, L"__wine_x11_whole_window");
    if (!id || !IsWindowVisible(candidate)) return TRUE;
    window = candidate;
    snprintf(x11_window, sizeof x11_window, "%zu", id);
    return FALSE;
}

bool screen_find_window(void) {
    window = NULL;
    EnumWindows(consider, 0);
    return window != NULL;
}

/* Wine calls a window visible a moment before the X server does. */
void screen_focus_window(void) {
    desktop_send(WORDS("windowmap", "--sync", x11_window, "windowmove", x11_window, "0", "0",
                       "windowfocus", "--sync", x11_window));
}

void screen_read_window(ce_image *picture) {
    RECT area;
    assert_true(GetClientRect(window, &area));
    picture->width = area.right < SCREEN_SIDE ? area.right : SCREEN_SIDE;
    picture->height = area.bottom < SCREEN_SIDE ? area.bottom : SCREEN_SIDE;
    const BITMAPINFO format = {{sizeof format.bmiHeader, picture->width, -picture->height, 1, 32}};
    uint32_t *pixels = NULL;
    const HDC screen = GetDC(NULL), copy = CreateCompatibleDC(screen);
    const HBITMAP bitmap =
        CreateDIBSection(screen, &format, DIB_RGB_COLORS, (void **)&pixels, NULL, 0);
    SelectObject(copy, bitmap);
    assert_true(BitBlt(copy, 0, 0, picture->width, picture->height, screen, 0, 0, SRCCOPY));
    for (int i = 0; i < picture->width * picture->height; i++)
        ((ce_color *)picture->pixels)[i] = ce_color_hex(pixels[i] & 0xFFFFFF);
    DeleteDC(copy);
    DeleteObject(bitmap);
    ReleaseDC(NULL, screen);
}

void screen_resize_window(int width, int height) {
    char across[16], down[16];
    snprintf(across, sizeof across, "%d", width);
    snprintf(down, sizeof down, "%d", height);
    desktop_send(WORDS("windowsize", x11_window, across, down));
}

void desktop_close_window(void) {
    assert_true(PostMessageW(window, WM_SYSCOMMAND, SC_CLOSE, 0));
}
