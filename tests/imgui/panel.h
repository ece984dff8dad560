/* The tests' own ImGui code. Its window is 100x120 at the top left, with these at an x of 10:
 *
 *   y 10  a button, 60x16          y 50  a number to drag
 *   y 30  a text field             y 80  two images of 24x24, the second at an x of 50
 */
#ifndef TEST_IMGUI_PANEL_H
#define TEST_IMGUI_PANEL_H

#include <ce/texture.h>

CE_EXTERN_C_BEGIN

typedef struct test_panel {
    ce_texture images[2];
    bool opens_popup; /* Once. */
    int squares;      /* Drawn in the game's part of the picture: all blue, but the last green. */
    bool has_window;  /* A movable one of 60x40, whose first position is (110, 10). */
    bool lets_mouse_through;

    int clicks;
    char text[64];
    float number;
    ce_vec2 wheel;
    bool popup_is_open, shift, holds_w;
    float zoom; /* The wheel's notches with Ctrl held. */
    ce_vec2 window_position;
    char keys[512]; /* The name of each key that was pressed, and a space. */
} test_panel;

void panel_show(test_panel *panel);

CE_EXTERN_C_END

#endif
