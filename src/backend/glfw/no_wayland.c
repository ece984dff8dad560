/* Where there is no Wayland. `wayland` then stays NULL, so only the second of these is called. */
#include "backend/glfw/window.h"

ce_result cei_wayland_check_compositor(void) {
    return CE_OK;
}

ce_result cei_wayland_start(cei_glfw_window *window) {
    (void)window;
    return CE_OK;
}

void cei_wayland_stop(struct cei_wayland *wayland) {
    (void)wayland;
}

ce_result cei_wayland_poll(struct cei_wayland *wayland) {
    (void)wayland;
    return CE_OK;
}

void cei_wayland_present(struct cei_wayland *wayland) {
    (void)wayland;
}

GLFWmonitor *cei_wayland_get_monitor(const struct cei_wayland *wayland) {
    (void)wayland;
    return NULL;
}

bool cei_wayland_has_keymap(const struct cei_wayland *wayland) {
    (void)wayland;
    return false;
}

ce_result cei_wayland_get_clipboard(struct cei_wayland *wayland, const char **text) {
    (void)wayland;
    *text = NULL;
    return CE_OK;
}

ce_result cei_wayland_set_clipboard(struct cei_wayland *wayland, const char *text) {
    (void)wayland, (void)text;
    return CE_OK;
}
