/* The GLFW adapter with gamepads and monitors that an X server in memory cannot have: the functions
 * of GLFW that tell of them are defined here, and the linker sends the calls to these. */
#include "input/player.h"
#include "programs/desktop.h"
#include "support/scratch.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static struct {
    const char *guid; /* NULL if it is no gamepad. */
    GLFWgamepadstate state;
} joysticks[GLFW_JOYSTICK_LAST + 1];
static char mappings[256];

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap.
int __wrap_glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    *state = joysticks[jid].state;
    return joysticks[jid].guid != NULL;
}

const char *__wrap_glfwGetJoystickGUID(int jid) {
    return joysticks[jid].guid;
}

int __wrap_glfwUpdateGamepadMappings(const char *string) {
    snprintf(mappings, sizeof mappings, "%s", string);
    return GLFW_TRUE;
}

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
// NOLINTEND(bugprone-reserved-identifier)

static ce_runtime *runtime;
static char heard[256];

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    seen = tick->input;
    snprintf(heard, sizeof heard, "%s", events_text(seen, GAME));
    return CE_OK;
}

static const char *next_update(void) {
    const uint64_t updates = ce_runtime_get_status(runtime).updates;
    test_await((ce_runtime_step(runtime), ce_runtime_get_status(runtime).updates > updates));
    return heard;
}

static void gamepads_become_events(void **state) {
    ce_context *context = NULL;
    assert_ok(ce_context_create(&(ce_context_desc){.width = 64, .height = 48}, &context));
    assert_ok(
        ce_runtime_create(context, NULL, &(ce_game_vtable){.update = update}, NULL, &runtime));
    assert_ok(ce_runtime_begin(runtime));
    for (int i = 0; i < 3; i++) next_update();

    joysticks[0].state.buttons[0] = GLFW_PRESS;
    joysticks[3].guid = "with triggers";
    joysticks[3].state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1;
    joysticks[4].guid = "without";
    assert_string_equal(next_update(), "+player1 +player2");
    joysticks[3].state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = GLFW_PRESS;
    joysticks[3].state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = 0;
    joysticks[4].state.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y] = -1;
    assert_string_equal(next_update(), "+Pad Left axis +Left Trigger axis +Right Stick Up");
    assert_near(ce_pad_position(seen, 1, CE_AXIS_LEFT_TRIGGER).x, 0.375, 1e-6);
    assert_string_equal(next_update(), "");
    joysticks[3].guid = NULL;
    assert_string_equal(next_update(), "!Pad Left !Left Trigger -player1");
    joysticks[9].guid = "with triggers";
    joysticks[4].guid = "another";
    assert_string_equal(next_update(),
                        "!Right Stick Up -player2 +player3 axis +Right Stick Up +player1");

#define GUID "030000005e0400008e02000010010000"
    const char *file = "\xEF\xBB\xBF# Linux\r\nxinput,X,a:b0,\r\n " GUID
                       ", My Pad, a:b0, back:, +leftx:h0.2, lefty:-a1~, platform:Linux \r\n";
    const ce_path path = test_scratch_path("pads.txt");
    assert_ok(ce_file_write(path.text, file, strlen(file)));
    assert_ok(ce_pad_load_mappings(context, path.text));
    assert_string_equal(mappings, GUID ",My Pad,a:b0,+leftx:h0.2,lefty:-a1~,platform:Linux,\n");
    assert_ok(ce_runtime_end(runtime));
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(context));
}

static void the_refresh_rate_is_that_of_the_windows_monitor(void **state) {
    ce_adapters adapters = {0};
    assert_ok(ce_adapters_add_glfw(
        &(ce_context_desc){.title = "Roaming", .width = 64, .height = 48}, &adapters));
    const ce_display display = adapters.display;
    for (int i = 1; i <= 3; i++) {
        desktop_send(
            WORDS("search", "--name", "^Roaming", "windowmove", i % 2 ? "500" : "100", "50"));
        ce_display_state now = {0};
        test_await((display.vtable->poll(display.self, (ce_refresh_sink){0}, &now),
                    now.refresh_rate == (i % 2 ? 144 : 60)));
    }
    ce_adapters_destroy(&adapters);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gamepads_become_events),
        cmocka_unit_test(the_refresh_rate_is_that_of_the_windows_monitor),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
