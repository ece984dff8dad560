/** @file
 * Keys, mouse buttons and the events that they cause. */
#ifndef CE_EVENT_H
#define CE_EVENT_H

#include <ce/math.h>

CE_EXTERN_C_BEGIN

/** A physical key, named for what it shows on a US keyboard. */
typedef enum ce_key {
    CE_KEY_NONE,
    // clang-format off
    CE_KEY_A, CE_KEY_B, CE_KEY_C, CE_KEY_D, CE_KEY_E, CE_KEY_F, CE_KEY_G, CE_KEY_H, CE_KEY_I,
    CE_KEY_J, CE_KEY_K, CE_KEY_L, CE_KEY_M, CE_KEY_N, CE_KEY_O, CE_KEY_P, CE_KEY_Q, CE_KEY_R,
    CE_KEY_S, CE_KEY_T, CE_KEY_U, CE_KEY_V, CE_KEY_W, CE_KEY_X, CE_KEY_Y, CE_KEY_Z, CE_KEY_0,
    CE_KEY_1, CE_KEY_2, CE_KEY_3, CE_KEY_4, CE_KEY_5, CE_KEY_6, CE_KEY_7, CE_KEY_8, CE_KEY_9,
    CE_KEY_SPACE, CE_KEY_ENTER, CE_KEY_ESCAPE, CE_KEY_TAB, CE_KEY_BACKSPACE, CE_KEY_LEFT,
    CE_KEY_RIGHT, CE_KEY_UP, CE_KEY_DOWN, CE_KEY_INSERT, CE_KEY_DELETE, CE_KEY_HOME, CE_KEY_END,
    CE_KEY_PAGE_UP, CE_KEY_PAGE_DOWN, CE_KEY_MINUS, CE_KEY_EQUAL, CE_KEY_LEFT_BRACKET,
    CE_KEY_RIGHT_BRACKET, CE_KEY_BACKSLASH, CE_KEY_SEMICOLON, CE_KEY_APOSTROPHE, CE_KEY_GRAVE,
    CE_KEY_COMMA, CE_KEY_PERIOD, CE_KEY_SLASH, CE_KEY_INTERNATIONAL_1, CE_KEY_INTERNATIONAL_2,
    CE_KEY_LEFT_SHIFT, CE_KEY_RIGHT_SHIFT, CE_KEY_LEFT_CONTROL, CE_KEY_RIGHT_CONTROL,
    CE_KEY_LEFT_ALT, CE_KEY_RIGHT_ALT, CE_KEY_LEFT_SUPER, CE_KEY_RIGHT_SUPER, CE_KEY_MENU,
    CE_KEY_CAPS_LOCK, CE_KEY_SCROLL_LOCK, CE_KEY_NUM_LOCK, CE_KEY_PRINT_SCREEN, CE_KEY_PAUSE,
    CE_KEY_F1, CE_KEY_F2, CE_KEY_F3, CE_KEY_F4, CE_KEY_F5, CE_KEY_F6, CE_KEY_F7, CE_KEY_F8,
    CE_KEY_F9, CE_KEY_F10, CE_KEY_F11, CE_KEY_F12, CE_KEY_F13, CE_KEY_F14, CE_KEY_F15, CE_KEY_F16,
    CE_KEY_F17, CE_KEY_F18, CE_KEY_F19, CE_KEY_F20, CE_KEY_F21, CE_KEY_F22, CE_KEY_F23, CE_KEY_F24,
    CE_KEY_KEYPAD_0, CE_KEY_KEYPAD_1, CE_KEY_KEYPAD_2, CE_KEY_KEYPAD_3, CE_KEY_KEYPAD_4,
    CE_KEY_KEYPAD_5, CE_KEY_KEYPAD_6, CE_KEY_KEYPAD_7, CE_KEY_KEYPAD_8, CE_KEY_KEYPAD_9,
    CE_KEY_KEYPAD_DECIMAL, CE_KEY_KEYPAD_DIVIDE, CE_KEY_KEYPAD_MULTIPLY, CE_KEY_KEYPAD_SUBTRACT,
    CE_KEY_KEYPAD_ADD, CE_KEY_KEYPAD_ENTER, CE_KEY_KEYPAD_EQUAL,
    // clang-format on
    CE_KEY_COUNT
} ce_key;

typedef enum ce_button {
    CE_BUTTON_NONE,
    CE_BUTTON_LEFT,
    CE_BUTTON_RIGHT,
    CE_BUTTON_MIDDLE,
    CE_BUTTON_BACK,
    CE_BUTTON_FORWARD,
    CE_BUTTON_COUNT
} ce_button;

typedef enum ce_event_type {
    CE_EVENT_KEY,     /**< `key` went `down`, or up. A key's auto-repeat is no event. */
    CE_EVENT_BUTTON,  /**< `button` went `down`, or up. */
    CE_EVENT_POINTER, /**< The pointer moved to `value`, in logical pixels. */
    CE_EVENT_WHEEL /**< The wheel turned by `value` notches; y is above zero away from the user. */
} ce_event_type;

typedef struct ce_event {
    ce_event_type type;
    ce_key key;
    ce_button button;
    bool down;
    ce_vec2 value;
} ce_event;

CE_EXTERN_C_END

#endif
