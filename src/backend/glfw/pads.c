/* GLFW's gamepads, as events. It gives only their present state, so each poll sends what changed.
 */
#include "backend/glfw/window.h"

static const ce_pad_control buttons[GLFW_GAMEPAD_BUTTON_LAST + 1] = {
    [GLFW_GAMEPAD_BUTTON_A] = CE_PAD_SOUTH,
    [GLFW_GAMEPAD_BUTTON_B] = CE_PAD_EAST,
    [GLFW_GAMEPAD_BUTTON_X] = CE_PAD_WEST,
    [GLFW_GAMEPAD_BUTTON_Y] = CE_PAD_NORTH,
    [GLFW_GAMEPAD_BUTTON_LEFT_BUMPER] = CE_PAD_LEFT_BUMPER,
    [GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER] = CE_PAD_RIGHT_BUMPER,
    [GLFW_GAMEPAD_BUTTON_BACK] = CE_PAD_BACK,
    [GLFW_GAMEPAD_BUTTON_START] = CE_PAD_START,
    [GLFW_GAMEPAD_BUTTON_GUIDE] = CE_PAD_GUIDE,
    [GLFW_GAMEPAD_BUTTON_LEFT_THUMB] = CE_PAD_LEFT_STICK_CLICK,
    [GLFW_GAMEPAD_BUTTON_RIGHT_THUMB] = CE_PAD_RIGHT_STICK_CLICK,
    [GLFW_GAMEPAD_BUTTON_DPAD_UP] = CE_PAD_UP,
    [GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] = CE_PAD_RIGHT,
    [GLFW_GAMEPAD_BUTTON_DPAD_DOWN] = CE_PAD_DOWN,
    [GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = CE_PAD_LEFT,
};

static void send(const cei_glfw_window *window, int id, ce_event event) {
    event.device = (uint32_t)id;
    cei_window_send(window, event);
}

/* FNV-1a. */
static uint32_t hash(const char *guid) {
    uint32_t sum = 2166136261u;
    for (; guid && *guid; guid++) sum = (sum ^ (unsigned char)*guid) * 16777619u;
    return sum;
}

/* A trigger rests at -1. One that the mapping lacks stays at 0, which is not half way. */
static ce_vec2 trigger(float value, bool *exists) {
    *exists |= value != 0;
    return (ce_vec2){*exists ? (value + 1) / 2 : 0, 0};
}

static void send_changes(cei_glfw_window *window, int id, const GLFWgamepadstate *state) {
    cei_window_pad *pad = &window->pads[id];
    for (size_t i = 0; i < CE_COUNT_OF(buttons); i++) {
        const bool down = state->buttons[i] == GLFW_PRESS;
        if (down != pad->buttons[i])
            send(window, id, (ce_event){.type = CE_EVENT_PAD, .pad = buttons[i], .down = down});
        pad->buttons[i] = down;
    }
    const float *now = state->axes;
    const ce_vec2 axes[CE_AXIS_COUNT] = {
        {now[GLFW_GAMEPAD_AXIS_LEFT_X], now[GLFW_GAMEPAD_AXIS_LEFT_Y]},
        {now[GLFW_GAMEPAD_AXIS_RIGHT_X], now[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
        trigger(now[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER], &pad->has_trigger[0]),
        trigger(now[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER], &pad->has_trigger[1]),
    };
    for (ce_pad_axis axis = CE_AXIS_LEFT_STICK; axis < CE_AXIS_COUNT; axis++) {
        if (axes[axis].x != pad->axes[axis].x || axes[axis].y != pad->axes[axis].y)
            send(window, id,
                 (ce_event){.type = CE_EVENT_PAD_AXIS, .axis = axis, .value = axes[axis]});
        pad->axes[axis] = axes[axis];
    }
}

/* A joystick with no mapping has no state, and so is never plugged in. */
void cei_window_poll_pads(cei_glfw_window *window) {
    for (int id = 0; id <= GLFW_JOYSTICK_LAST; id++) {
        cei_window_pad *pad = &window->pads[id];
        GLFWgamepadstate state;
        const bool present = glfwGetGamepadState(id, &state);
        const uint32_t model = present ? hash(glfwGetJoystickGUID(id)) : 0;
        if (present != pad->plugged || model != pad->model) {
            *pad = (cei_window_pad){.plugged = present, .model = model};
            send(window, id,
                 (ce_event){.type = CE_EVENT_PAD_PLUG, .down = present, .model = model});
        }
        if (present) send_changes(window, id, &state);
    }
}

ce_result cei_window_add_pad_mappings(void *self, const char *lines) {
    (void)self;
    return glfwUpdateGamepadMappings(lines)
               ? CE_OK
               : ce_fail(CE_ERROR_PLATFORM, "GLFW refused the gamepad mappings");
}
