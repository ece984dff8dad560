/* GLFW's keyboard and mouse callbacks, as events. */
#include "backend/glfw/window.h"

#include "backend/sdl/pads.h"
#include "base/utf8.h"

#include <ce/clock.h>

#define LAYOUT_INTERVAL_NS (250 * CE_MILLISECOND)

#define SAME(name) [GLFW_KEY_##name] = CE_KEY_##name
#define KEYPAD(name) [GLFW_KEY_KP_##name] = CE_KEY_KEYPAD_##name

// clang-format off
static const uint8_t keys[GLFW_KEY_LAST + 1] = {
    SAME(A), SAME(B), SAME(C), SAME(D), SAME(E), SAME(F), SAME(G), SAME(H), SAME(I), SAME(J),
    SAME(K), SAME(L), SAME(M), SAME(N), SAME(O), SAME(P), SAME(Q), SAME(R), SAME(S), SAME(T),
    SAME(U), SAME(V), SAME(W), SAME(X), SAME(Y), SAME(Z), SAME(0), SAME(1), SAME(2), SAME(3),
    SAME(4), SAME(5), SAME(6), SAME(7), SAME(8), SAME(9), SAME(SPACE), SAME(ENTER), SAME(ESCAPE),
    SAME(TAB), SAME(BACKSPACE), SAME(LEFT), SAME(RIGHT), SAME(UP), SAME(DOWN), SAME(INSERT),
    SAME(DELETE), SAME(HOME), SAME(END), SAME(PAGE_UP), SAME(PAGE_DOWN), SAME(MINUS), SAME(EQUAL),
    SAME(LEFT_BRACKET), SAME(RIGHT_BRACKET), SAME(BACKSLASH), SAME(SEMICOLON), SAME(APOSTROPHE),
    SAME(COMMA), SAME(PERIOD), SAME(SLASH), SAME(LEFT_SHIFT), SAME(RIGHT_SHIFT), SAME(LEFT_CONTROL),
    SAME(RIGHT_CONTROL), SAME(LEFT_ALT), SAME(RIGHT_ALT), SAME(LEFT_SUPER), SAME(RIGHT_SUPER),
    SAME(MENU), SAME(CAPS_LOCK), SAME(SCROLL_LOCK), SAME(NUM_LOCK), SAME(PRINT_SCREEN), SAME(PAUSE),
    SAME(F1), SAME(F2), SAME(F3), SAME(F4), SAME(F5), SAME(F6), SAME(F7), SAME(F8), SAME(F9),
    SAME(F10), SAME(F11), SAME(F12), SAME(F13), SAME(F14), SAME(F15), SAME(F16), SAME(F17),
    SAME(F18), SAME(F19), SAME(F20), SAME(F21), SAME(F22), SAME(F23), SAME(F24), KEYPAD(0),
    KEYPAD(1), KEYPAD(2), KEYPAD(3), KEYPAD(4), KEYPAD(5), KEYPAD(6), KEYPAD(7), KEYPAD(8),
    KEYPAD(9), KEYPAD(DECIMAL), KEYPAD(DIVIDE), KEYPAD(MULTIPLY), KEYPAD(SUBTRACT), KEYPAD(ADD),
    KEYPAD(ENTER), KEYPAD(EQUAL),
    [GLFW_KEY_GRAVE_ACCENT] = CE_KEY_GRAVE,
    /* Both are the key beside the left Shift: the first on X11, and the second elsewhere. */
    [GLFW_KEY_WORLD_1] = CE_KEY_INTERNATIONAL_1,
    [GLFW_KEY_WORLD_2] = CE_KEY_INTERNATIONAL_1,
};
// clang-format on

static const uint8_t buttons[GLFW_MOUSE_BUTTON_LAST + 1] = {
    [GLFW_MOUSE_BUTTON_LEFT] = CE_BUTTON_LEFT,     [GLFW_MOUSE_BUTTON_RIGHT] = CE_BUTTON_RIGHT,
    [GLFW_MOUSE_BUTTON_MIDDLE] = CE_BUTTON_MIDDLE, [GLFW_MOUSE_BUTTON_4] = CE_BUTTON_BACK,
    [GLFW_MOUSE_BUTTON_5] = CE_BUTTON_FORWARD,
};

_Static_assert(GLFW_MOD_SHIFT == CE_MODIFIER_SHIFT && GLFW_MOD_CONTROL == CE_MODIFIER_CONTROL &&
                   GLFW_MOD_ALT == CE_MODIFIER_ALT && GLFW_MOD_SUPER == CE_MODIFIER_SUPER,
               "modifiers need no translation");

void cei_window_send(const cei_glfw_window *window, ce_event event) {
    if (window->sink.push) window->sink.push(window->sink.self, &event);
}

static void send(GLFWwindow *handle, ce_event event) {
    cei_window_send(glfwGetWindowUserPointer(handle), event);
}

static uint32_t character_of(int key) {
    const char *name = glfwGetKeyName(key, 0);
    if (!name) return 0;
    uint32_t character = 0;
    cei_utf8_decode(name, SIZE_MAX, &character);
    return character == CEI_NOT_UTF8 ? 0 : character;
}

/* GLFW does not tell when the layout changes, but its names of keys follow it and are cheap. */
static void send_layout(cei_glfw_window *window) {
    window->layout_due_ns = ce_time_now() + LAYOUT_INTERVAL_NS;
    /* With no keymap GLFW would crash, and a key that the keyboard lacks is an error to it. */
    if (window->wayland && !cei_wayland_has_keymap(window->wayland)) return;
    for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_WORLD_2; key++) {
        if (!keys[key] || glfwGetKeyScancode(key) < 0) continue;
        const uint32_t character = character_of(key);
        if (character == window->layout[keys[key]]) continue;
        window->layout[keys[key]] = character;
        cei_window_send(
            window, (ce_event){.type = CE_EVENT_LAYOUT, .key = keys[key], .character = character});
    }
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    if ((unsigned)key >= sizeof keys || !keys[key]) return;
    cei_glfw_window *window = glfwGetWindowUserPointer(handle);
    ce_event event = {.type = CE_EVENT_KEY,
                      .key = keys[key],
                      .down = action != GLFW_RELEASE,
                      .repeat = action == GLFW_REPEAT,
                      .modifiers = (unsigned)modifiers};
    cei_key_watch_correct(window, scancode, &event);
    if (event.down && !event.repeat) send_layout(window);
    cei_window_send(window, event);
}

static void on_text(GLFWwindow *handle, unsigned character) {
    send(handle, (ce_event){.type = CE_EVENT_TEXT, .character = character});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    if ((unsigned)button >= sizeof buttons || !buttons[button]) return;
    send(handle, (ce_event){.type = CE_EVENT_BUTTON,
                            .button = buttons[button],
                            .down = action == GLFW_PRESS,
                            .modifiers = (unsigned)modifiers});
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    cei_glfw_window *window = glfwGetWindowUserPointer(handle);
    const ce_display_state *state = &window->state;
    if (window->width <= 0 || !(state->scale > 0)) return;
    const double to_logical = (double)state->pixel_width / window->width / state->scale;
    send(handle, (ce_event){.type = CE_EVENT_POINTER,
                            .jumped = window->pointer_jumps,
                            .value = {(float)(x * to_logical), (float)(y * to_logical)}});
    window->pointer_jumps = false;
}

static void on_enter(GLFWwindow *handle, int entered) {
    cei_glfw_window *window = glfwGetWindowUserPointer(handle);
    window->pointer_jumps |= entered && window->cursor_kind != CE_CURSOR_CAPTURED;
}

static void on_wheel(GLFWwindow *handle, double x, double y) {
    send(handle, (ce_event){.type = CE_EVENT_WHEEL, .value = {(float)x, (float)y}});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    ((cei_glfw_window *)glfwGetWindowUserPointer(handle))->has_dropped = true;
    for (int i = 0; i < count; i++)
        send(handle, (ce_event){.type = CE_EVENT_DROP, .text = paths[i]});
}

static void listen(GLFWwindow *handle, bool on) {
    glfwSetDropCallback(handle, on ? on_drop : NULL);
    glfwSetKeyCallback(handle, on ? on_key : NULL);
    glfwSetCharCallback(handle, on ? on_text : NULL);
    glfwSetMouseButtonCallback(handle, on ? on_button : NULL);
    glfwSetCursorPosCallback(handle, on ? on_pointer : NULL);
    glfwSetCursorEnterCallback(handle, on ? on_enter : NULL);
    glfwSetScrollCallback(handle, on ? on_wheel : NULL);
}

static ce_result start(void *self, ce_event_sink sink) {
    cei_glfw_window *window = self;
    CE_TRY(cei_key_watch_start(window));
    window->sink = sink;
    listen(window->handle, true);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window->handle, &x, &y);
    window->pointer_jumps = true;
    on_pointer(window->handle, x, y);
    return cei_sdl_pads_start(&window->allocator, &window->warnings, &window->pads);
}

static ce_result poll_input(void *self) {
    cei_glfw_window *window = self;
    if (ce_time_now() >= window->layout_due_ns) send_layout(window);
    cei_key_watch_poll(window);
    return cei_sdl_pads_poll(window->pads, window->sink);
}

static void stop(void *self) {
    cei_glfw_window *window = self;
    listen(window->handle, false);
    cei_key_watch_stop(window);
    cei_sdl_pads_stop(window->pads);
    window->pads = NULL;
    window->sink = (ce_event_sink){0};
}

static ce_result add_pad_mappings(void *self, const char *lines) {
    return cei_sdl_pads_add_mappings(((cei_glfw_window *)self)->pads, lines);
}

static void rumble(void *self, uint32_t device, float heavy, float light, int64_t duration_ns) {
    cei_sdl_pads_rumble(((cei_glfw_window *)self)->pads, device, heavy, light, duration_ns);
}

const ce_input_source_vtable cei_window_input_vtable = {
    .name = "GLFW",
    .start = start,
    .poll = poll_input,
    .stop = stop,
    .add_pad_mappings = add_pad_mappings,
    .rumble = rumble,
};
