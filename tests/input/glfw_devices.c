/* The GLFW adapter with monitors that an X server in memory cannot have: the functions
 * of GLFW that tell of them are defined here, and the linker sends the calls to these. */
#include "input/player.h"
#include "programs/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap.
struct GLFWmonitor {
    int left;
    GLFWvidmode mode;
};

static GLFWmonitor screens[] = {{0, {400, 800, .refreshRate = 60}},
                                {400, {400, 800, .refreshRate = 144}}};

GLFWmonitor **__wrap_glfwGetMonitors(int *count) {
    static GLFWmonitor *all[] = {&screens[0], &screens[1]};
    *count = 2;
    return all;
}

const GLFWvidmode *__wrap_glfwGetVideoMode(GLFWmonitor *monitor) {
    return &monitor->mode;
}

void __wrap_glfwGetMonitorPos(GLFWmonitor *monitor, int *xpos, int *ypos) {
    *xpos = monitor->left;
    *ypos = 0;
}

const char *__wrap_glfwGetMonitorName(GLFWmonitor *monitor) {
    return monitor->left ? "Right" : "Left";
}

void __wrap_glfwGetMonitorContentScale(GLFWmonitor *monitor, float *xscale, float *yscale) {
    *xscale = monitor->left ? 2 : 1;
}
// NOLINTEND(bugprone-reserved-identifier)

static void the_refresh_rate_is_that_of_the_windows_monitor(void **state) {
    ce_adapters adapters = {0};
    assert_ok(ce_adapters_add_glfw(
        &(ce_context_desc){.title = "Roaming", .width = 64, .height = 48}, &adapters));
    const ce_display display = adapters.display;
    display.vtable->show(display.self);
    for (int i = 1; i <= 3; i++) {
        desktop_send(
            WORDS("search", "--name", "^Roaming", "windowmove", i % 2 ? "500" : "100", "50"));
        ce_display_state now = {0};
        test_await((display.vtable->poll(display.self, (ce_refresh_sink){0}, &now),
                    now.refresh_rate == (i % 2 ? 144 : 60)));
        ce_monitors monitors = {0};
        display.vtable->get_monitors(display.self, &monitors);
        assert_true(monitors.count == 2 && monitors.current == 1 + i % 2);
        const ce_monitor *second = &monitors.items[1];
        assert_string_equal(second->name, "Right");
        assert_true(second->pixel_width == 400 && second->refresh_rate == 144 &&
                    second->scale == 2);
    }
    ce_adapters_destroy(&adapters);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_refresh_rate_is_that_of_the_windows_monitor),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
