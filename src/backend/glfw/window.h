/* One GLFW window, which is the display, the surface and the input source. */
#ifndef CEI_BACKEND_GLFW_WINDOW_H
#define CEI_BACKEND_GLFW_WINDOW_H

#include <ce/adapter/backends.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* What was last sent of a gamepad. */
typedef struct cei_window_pad {
    bool plugged;
    uint32_t model;
    bool buttons[GLFW_GAMEPAD_BUTTON_LAST + 1];
    bool has_trigger[2];
    ce_vec2 axes[CE_AXIS_COUNT];
} cei_window_pad;

typedef struct cei_glfw_window {
    ce_allocator allocator;
    ce_logger logger;
    GLFWwindow *handle;
    uintptr_t creator;
    bool vsync;

    /* Kept by callbacks, because on X11 every query is a round trip to the server. */
    ce_display_state state;
    int width, height; /* In GLFW's screen coordinates. */
    bool moved;        /* Its refresh rate may have changed. */

    ce_region windowed;          /* Where it returns to from fullscreen, in the same coordinates. */
    int full_width, full_height; /* Its size when it was last fullscreen. */
    ce_cursor cursor_kind;
    GLFWcursor *cursor;

    ce_event_sink sink;            /* Set while input is started. */
    bool pointer_jumps;            /* Its next position does not follow from its last. */
    uint32_t layout[CE_KEY_COUNT]; /* As last sent. */
    int64_t layout_due_ns;
    cei_window_pad pads[GLFW_JOYSTICK_LAST + 1];

    struct cei_selection *selection; /* From the first paste on X11. */
    struct cei_key_watch *key_watch; /* While input is started on X11. */
    void *hold;                      /* While the user holds its frame on Windows. */

    ce_refresh_sink refresh; /* Set during a poll. */
} cei_glfw_window;

/* `desc` is resolved. One that is not `shown` serves only for its OpenGL context. */
ce_result cei_window_create(const ce_context_desc *desc, bool shown, cei_glfw_window **window);
void cei_window_destroy(void *self);

ce_result cei_window_make_current(const cei_glfw_window *window);
void cei_window_detach(void *self);
ce_graphics_function cei_window_get_function(void *self, const char *name);

/* Lets the game catch up from within a poll. Returns false if the run is stopping. */
bool cei_window_refresh(const cei_glfw_window *window);

/* Keeps the window system from stalling the game (win32.c) or ending it (connection.c). */
void cei_window_hook(cei_glfw_window *window);
void cei_window_unhook(cei_glfw_window *window);

/* Whether the X server has gone away. GLFW must then be left alone. */
bool cei_window_system_is_lost(void);

ce_result cei_window_set_title(void *self, const char *title);
ce_result cei_window_set_size(void *self, int pixel_width, int pixel_height);
ce_result cei_window_set_fullscreen(void *self, bool fullscreen);
ce_result cei_window_set_cursor(void *self, ce_cursor cursor);
ce_result cei_window_get_clipboard(void *self, const char **text);
ce_result cei_window_set_clipboard(void *self, const char *text);

/* Frees what pasting has needed. If `ends_glfw`, it also sees to it that glfwTerminate() will not
 * wait for a clipboard manager that is frozen. */
void cei_window_leave_clipboard(cei_glfw_window *window, bool ends_glfw);

/* Of the monitor that the window is on. Zero if it is unknown. */
float cei_window_refresh_rate(const cei_glfw_window *window);

/* Does nothing unless input is started. */
void cei_window_send(const cei_glfw_window *window, ce_event event);

/* These do nothing but on X11. */
ce_result cei_key_watch_start(cei_glfw_window *window);
void cei_key_watch_stop(cei_glfw_window *window);

/* Settles `repeat` in a key event of GLFW's that is about to be sent. */
void cei_key_watch_correct(cei_glfw_window *window, int scancode, ce_event *event);

/* Sends the releases that went to another program. */
void cei_key_watch_poll(cei_glfw_window *window);

void cei_window_poll_pads(cei_glfw_window *window);
ce_result cei_window_add_pad_mappings(void *self, const char *lines);

extern const ce_input_source_vtable cei_window_input_vtable;

#endif
