/* The cursor's picture, and where it may go. */
#include "backend/glfw/window.h"

/* Before 3.4, GLFW cannot confine a pointer that shows. */
#ifdef GLFW_CURSOR_CAPTURED
#define CONFINED_MODE GLFW_CURSOR_CAPTURED
#else
#define CONFINED_MODE GLFW_CURSOR_NORMAL
#endif

static GLFWcursor *create_cursor(ce_cursor kind) {
    static const int shapes[CE_CURSOR_IMAGE + 1] = {
        [CE_CURSOR_TEXT] = GLFW_IBEAM_CURSOR,
        [CE_CURSOR_HAND] = GLFW_HAND_CURSOR,
        [CE_CURSOR_CROSSHAIR] = GLFW_CROSSHAIR_CURSOR,
        [CE_CURSOR_RESIZE_HORIZONTAL] = GLFW_HRESIZE_CURSOR,
        [CE_CURSOR_RESIZE_VERTICAL] = GLFW_VRESIZE_CURSOR,
    };
    /* GLFW has no mode for a pointer that is both hidden and confined. */
    unsigned char clear[4] = {0};
    if (kind == CE_CURSOR_HIDDEN) return glfwCreateCursor(&(GLFWimage){1, 1, clear}, 0, 0);
    return shapes[kind] ? glfwCreateStandardCursor(shapes[kind]) : NULL;
}

static void set_mode(cei_glfw_window *window) {
    const ce_cursor kind = window->cursor_kind;
    window->grabbed &= kind != CE_CURSOR_CAPTURED; /* GLFW's grab takes the place of ours. */
    glfwSetInputMode(window->handle, GLFW_CURSOR,
                     kind == CE_CURSOR_CAPTURED ? GLFW_CURSOR_DISABLED
                     : window->confined         ? CONFINED_MODE
                     : kind == CE_CURSOR_HIDDEN ? GLFW_CURSOR_HIDDEN
                                                : GLFW_CURSOR_NORMAL);
}

ce_result cei_window_set_cursor(void *self, ce_cursor cursor) {
    cei_glfw_window *window = self;
    if (cursor == window->cursor_kind) return CE_OK;
    window->pointer_jumps |= window->cursor_kind == CE_CURSOR_CAPTURED;
    window->cursor_kind = cursor;
    GLFWcursor *old = window->cursor;
    window->cursor = create_cursor(cursor);
    glfwSetCursor(window->handle,
                  cursor == CE_CURSOR_IMAGE ? window->cursor_image : window->cursor);
    if (old) glfwDestroyCursor(old);
    set_mode(window);
    return CE_OK;
}

ce_result cei_window_set_cursor_image(void *self, const ce_image *image, int hot_x, int hot_y) {
    cei_glfw_window *window = self;
    GLFWcursor *made =
        glfwCreateCursor(&(GLFWimage){image->width, image->height, image->pixels}, hot_x, hot_y);
    if (!made) return ce_fail(CE_ERROR_PLATFORM, "the window system refused the cursor's image");
    if (window->cursor_kind == CE_CURSOR_IMAGE) glfwSetCursor(window->handle, made);
    if (window->cursor_image) glfwDestroyCursor(window->cursor_image);
    window->cursor_image = made;
    return CE_OK;
}

ce_result cei_window_set_cursor_confined(void *self, bool confined) {
    cei_glfw_window *window = self;
    window->confined = confined;
    set_mode(window);
    return CE_OK;
}

/* A grab fails while the window manager has the pointer, so each poll tries again. */
void cei_window_keep_confined(cei_glfw_window *window) {
    const bool is_ours =
        CONFINED_MODE == GLFW_CURSOR_NORMAL && window->cursor_kind != CE_CURSOR_CAPTURED;
    const bool grab = is_ours && window->confined && window->focused;
    if (grab != window->grabbed) window->grabbed = cei_window_grab_pointer(window, grab);
}
