/** @file
 * The controls of keyboards, mice and gamepads, and the input events of those devices and of touch
 * screens. */
#ifndef CE_EVENT_H
#define CE_EVENT_H

#include <ce/math.h>

CE_EXTERN_C_BEGIN

/** A physical key, named after its label on a US keyboard. */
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

/** In a binding, these match both the left and the right modifier key. */
typedef enum ce_either_key {
    CE_EITHER_SHIFT = 192,
    CE_EITHER_CONTROL,
    CE_EITHER_ALT,
    CE_EITHER_SUPER
} ce_either_key;

typedef enum ce_button {
    CE_BUTTON_NONE,
    CE_BUTTON_LEFT = 200,
    CE_BUTTON_RIGHT,
    CE_BUTTON_MIDDLE,
    CE_BUTTON_BACK,
    CE_BUTTON_FORWARD
} ce_button;

/** Mouse movements, for use in bindings. Each notch of the wheel counts as a press and a
 * release. */
typedef enum ce_motion {
    CE_WHEEL_LEFT = 216,
    CE_WHEEL_RIGHT,
    CE_WHEEL_UP,
    CE_WHEEL_DOWN,
    CE_POINTER_LEFT,
    CE_POINTER_RIGHT,
    CE_POINTER_UP,
    CE_POINTER_DOWN
} ce_motion;

/** A gamepad control. The face buttons are named after their position: south is A on an Xbox pad. A
 * trigger or a stick direction counts as pressed at half of its travel, and as released again at
 * 0.4. */
typedef enum ce_pad_control {
    CE_PAD_NONE,
    // clang-format off
    CE_PAD_SOUTH = 224, CE_PAD_EAST, CE_PAD_WEST, CE_PAD_NORTH, CE_PAD_LEFT_BUMPER,
    CE_PAD_RIGHT_BUMPER, CE_PAD_BACK, CE_PAD_START, CE_PAD_GUIDE, CE_PAD_LEFT_STICK_CLICK,
    CE_PAD_RIGHT_STICK_CLICK, CE_PAD_LEFT, CE_PAD_RIGHT, CE_PAD_UP, CE_PAD_DOWN,
    CE_PAD_LEFT_STICK_LEFT = 246, CE_PAD_LEFT_STICK_RIGHT, CE_PAD_LEFT_STICK_UP,
    CE_PAD_LEFT_STICK_DOWN, CE_PAD_RIGHT_STICK_LEFT, CE_PAD_RIGHT_STICK_RIGHT,
    CE_PAD_RIGHT_STICK_UP, CE_PAD_RIGHT_STICK_DOWN, CE_PAD_LEFT_TRIGGER, CE_PAD_RIGHT_TRIGGER
    // clang-format on
} ce_pad_control;

/** Holds a ce_key, ce_either_key, ce_button, ce_motion or ce_pad_control. Their values do not
 * overlap. Zero means no control. */
typedef unsigned ce_control;

/** An analogue stick or trigger. A stick's x and y go from -1 to 1, with y pointing down. A
 * trigger's x goes from 0 to 1. */
typedef enum ce_pad_axis {
    CE_AXIS_LEFT_STICK,
    CE_AXIS_RIGHT_STICK,
    CE_AXIS_LEFT_TRIGGER,
    CE_AXIS_RIGHT_TRIGGER,
    CE_AXIS_COUNT
} ce_pad_axis;

/** The style of button names and symbols that a gamepad has. */
typedef enum ce_pad_family {
    CE_PAD_FAMILY_OTHER,
    CE_PAD_FAMILY_XBOX,
    CE_PAD_FAMILY_PLAYSTATION,
    CE_PAD_FAMILY_NINTENDO
} ce_pad_family;

typedef enum ce_battery {
    CE_BATTERY_UNKNOWN,
    CE_BATTERY_EMPTY,  /**< Up to 5%. */
    CE_BATTERY_LOW,    /**< Up to 20%. */
    CE_BATTERY_MEDIUM, /**< Up to 70%. */
    CE_BATTERY_FULL,
    CE_BATTERY_WIRED
} ce_battery;

/** Bit flags for the kinds of input device. */
enum {
    CE_DEVICE_KEYBOARD = 1,
    CE_DEVICE_MOUSE = 2,
    CE_DEVICE_PAD = 4,
    CE_DEVICE_TOUCH = 8, /**< A touch screen. It always belongs to the same focus as the mouse. */
    CE_DEVICE_ALL = 15
};

/** Bit flags for the modifier keys. */
enum {
    CE_MODIFIER_SHIFT = 1,
    CE_MODIFIER_CONTROL = 2,
    CE_MODIFIER_ALT = 4,
    CE_MODIFIER_SUPER = 8
};

typedef enum ce_event_type {
    CE_EVENT_KEY,     /**< `key` was pressed if `down` is set, and otherwise released. */
    CE_EVENT_BUTTON,  /**< `button` was pressed if `down` is set, and otherwise released. */
    CE_EVENT_POINTER, /**< The pointer moved to `value`, in logical pixels. */
    /** The wheel turned by `value` notches. Positive x is left, and positive y is up. */
    CE_EVENT_WHEEL,
    CE_EVENT_TEXT, /**< `character` was typed. It is never a control character. */
    /** `pad` was pressed if `down` is set, and otherwise released. An input source sends this for
     * buttons only. */
    CE_EVENT_PAD,
    CE_EVENT_PAD_AXIS, /**< `axis` moved to `value`. No dead zone is applied. */
    /** A gamepad of `model` was plugged in if `down` is set, and otherwise unplugged. */
    CE_EVENT_PAD_PLUG,
    /** The window gained keyboard focus if `down` is set, and otherwise lost it. */
    CE_EVENT_WINDOW_FOCUS,
    /** The keyboard layout changed, so that `key` now types `character`. Zero means the same
     * character as on a US keyboard. */
    CE_EVENT_LAYOUT,
    /** Reports a gamepad's name in `text`, and its current `family` and `battery`. */
    CE_EVENT_PAD_INFO,
    CE_EVENT_DROP, /**< A file or folder was dropped at the pointer. Its path is in `text`. */
    /** `finger` touched the screen if `down` is set, and otherwise was lifted or `cancelled`.
     * `value` is its position in logical pixels. An input source sends no mouse events for a touch,
     * because the library generates them. */
    CE_EVENT_TOUCH,
    CE_EVENT_TOUCH_MOVE, /**< `finger` moved to `value`. */
    /** The uncommitted text of an input method (IME) changed to `text`, with the selection from
     * `selection_start` to `selection_end`. The text is empty when the composition is over.
     * Whatever the player commits then follows as CE_EVENT_TEXT. */
    CE_EVENT_COMPOSITION
} ce_event_type;

/** The size of the longest composition text, including its terminator. Longer text is truncated. */
#define CE_COMPOSITION_SIZE 1024

/** An input event, which is a plain value. Members that the event's type does not use are zero. */
typedef struct ce_event {
    ce_event_type type;
    ce_key key;
    ce_button button;
    ce_pad_control pad;
    ce_pad_axis axis;
    bool down;
    bool repeat; /**< The key was already down, and this is the system's auto-repeat. */
    /** The control counts as up from now on, although the player did not release it. */
    bool cancelled;
    bool jumped; /**< The pointer is at `value`, but the player did not move it there. */
    ce_vec2 value;
    /** A Unicode code point. In a key event, this is the letter to use for shortcuts: the
     * lower-case character that the key types in the player's layout. It is the key's US letter
     * instead if the layout does not have that letter on any key. */
    uint32_t character;
    /** The CE_MODIFIER_ bits of a key, button or wheel event. If the input source gives none, they
     * are taken from the keys that are down. */
    unsigned modifiers;
    int player; /**< In gamepad events, the player slot, from 1. An input source leaves it zero. */
    /** In gamepad events, the input source's number for the gamepad while it is plugged in. */
    uint32_t device;
    /** A number that is the same each time that a gamepad is plugged in, such as a hash of its
     * GUID. */
    uint32_t model;
    /** In a key, button or wheel event, the CE_MODIFIER_ bits of the physical keys that were down
     * before the press. Bindings match against these bits. An input source leaves it zero. */
    unsigned chord;
    ce_pad_family family;
    ce_battery battery;
    /** An event sink copies this string. In the events that the game receives, it is valid until
     * the end of the update. */
    const char *text;
    /** Identifies a touch. An input source may use any number that no other finger on the screen
     * has. The game receives the id of the ce_finger instead, which is never zero. It is also set
     * in the pointer and button events that a finger causes, and is zero in those from a mouse. */
    uint32_t finger;
    /** In a composition event, the selection as byte offsets into the UTF-8 `text`. The offsets are
     * equal if there is only a caret. */
    uint32_t selection_start, selection_end;
} ce_event;

/** Returns true if the event is a press or an auto-repeat of `letter` with Ctrl held, with or
 * without Shift. Give `letter` in lower case. AltGr, which some systems report as Ctrl and Alt,
 * never makes a shortcut. */
static inline bool ce_event_is_shortcut(const ce_event *event, uint32_t letter) {
    return event->type == CE_EVENT_KEY && event->down && event->character == letter &&
           (event->modifiers | CE_MODIFIER_SHIFT) == (CE_MODIFIER_CONTROL | CE_MODIFIER_SHIFT);
}

CE_EXTERN_C_END

#endif
