/* All that share a Wine prefix share its X server, which tests/wine starts. So ctest runs one
 * test that shows windows at a time. */
#include "programs/screen.h"

#include "support/test.h"

#include <windows.h>

static HWND window; /* NULL for one of the host's, which then counts as filling the screen. */
static char x11_window[24];

int desktop_start(void **state) {
    (void)state;
    desktop_set_layout("us", NULL);
    desktop_send(WORDS("mousemove", "400", "400"));
    return 0;
}

int desktop_stop(void **state) {
    (void)state;
    return 0;
}

static BOOL CALLBACK consider(HWND candidate, LPARAM wanted) {
    if ((LPARAM)GetPropW(candidate, L"__wine_x11_whole_window") == wanted) window = candidate;
    return !window;
}

/* Asks the X server, which also knows the windows of the host's programs. */
bool screen_find_window(void) {
    const outcome found = process_run(
        (command){WORDS("xdotool", "search", "--onlyvisible", "--maxdepth", "1", "--name", ".")});
    window = NULL;
    if (sscanf(found.output, "%23s", x11_window) != 1) return false;
    EnumWindows(consider, strtoll(x11_window, NULL, 10));
    return true;
}

void screen_focus_window(void) {
    desktop_send(WORDS("windowmove", x11_window, "0", "0", "windowfocus", "--sync", x11_window));
}

void screen_read_window(ce_image *picture) {
    RECT area = {0, 0, SCREEN_SIDE, SCREEN_SIDE};
    if (window) assert_true(GetClientRect(window, &area));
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
