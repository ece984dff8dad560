#include "backend/glfw/window.h"

#include <ce/memory.h>

ce_region cei_window_get_area(const cei_glfw_window *window) {
    ce_region area = {0};
    if (!window->wayland) glfwGetWindowPos(window->handle, &area.x, &area.y);
    glfwGetWindowSize(window->handle, &area.width, &area.height);
    return area;
}

static bool is_under_middle(GLFWmonitor *monitor, ce_region area) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitor);
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const int x = area.x + area.width / 2 - left;
    const int y = area.y + area.height / 2 - top;
    return mode && x >= 0 && x < mode->width && y >= 0 && y < mode->height;
}

GLFWmonitor *cei_window_find_monitor(const cei_glfw_window *window, int number, ce_region area) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    if (number >= 1 && number <= count) return monitors[number - 1];
    const GLFWmonitor *shows = window->wayland ? cei_wayland_get_monitor(window->wayland) : NULL;
    for (int i = 0; i < count; i++) {
        if (window->wayland ? monitors[i] == shows : is_under_middle(monitors[i], area))
            return monitors[i];
    }
    return count > 0 ? monitors[0] : NULL;
}

static GLFWmonitor *current_monitor(const cei_glfw_window *window) {
    GLFWmonitor *monitor = glfwGetWindowMonitor(window->handle);
    return monitor ? monitor : cei_window_find_monitor(window, 0, cei_window_get_area(window));
}

float cei_window_refresh_rate(const cei_glfw_window *window) {
    GLFWmonitor *monitor = current_monitor(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode ? (float)mode->refreshRate : 0;
}

void cei_window_get_monitors(void *self, ce_monitors *monitors) {
    const GLFWmonitor *current = current_monitor(self);
    GLFWmonitor **all = glfwGetMonitors(&monitors->count);
    if (monitors->count > CE_MONITOR_LIMIT) monitors->count = CE_MONITOR_LIMIT;
    for (int i = 0; i < monitors->count; i++) {
        ce_monitor *monitor = &monitors->items[i];
        if (all[i] == current) monitors->current = i + 1;
        ce_copy_name(monitor->name, sizeof monitor->name, glfwGetMonitorName(all[i]));
        glfwGetMonitorContentScale(all[i], &monitor->scale, NULL);
        const GLFWvidmode *mode = glfwGetVideoMode(all[i]);
        if (!mode) continue;
        monitor->pixel_width = mode->width;
        monitor->pixel_height = mode->height;
        monitor->refresh_rate = (float)mode->refreshRate;
    }
}
