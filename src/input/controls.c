#include "input/controls.h"

_Static_assert((int)CE_KEY_COUNT <= (int)CE_EITHER_SHIFT, "the controls' numbers do not overlap");

// clang-format off
static const char *const names[CEI_CONTROL_END] = {
    [CE_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    [CE_KEY_0] = "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    [CE_KEY_SPACE] = "Space", "Enter", "Escape", "Tab", "Backspace", "Left", "Right", "Up", "Down",
    [CE_KEY_INSERT] = "Insert", "Delete", "Home", "End", "Page Up", "Page Down",
    [CE_KEY_MINUS] = "Minus", "Equal", "Left Bracket", "Right Bracket", "Backslash", "Semicolon",
    "Apostrophe", "Grave", "Comma", "Period", "Slash", "International 1", "International 2",
    [CE_KEY_LEFT_SHIFT] = "Left Shift", "Right Shift", "Left Ctrl", "Right Ctrl", "Left Alt",
    "Right Alt", "Left Super", "Right Super",
    [CE_KEY_MENU] = "Menu", "Caps Lock", "Scroll Lock", "Num Lock", "Print Screen", "Pause",
    [CE_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13",
    "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    [CE_KEY_KEYPAD_0] = "Keypad 0", "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5",
    "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9", "Keypad Decimal", "Keypad Divide",
    "Keypad Multiply", "Keypad Subtract", "Keypad Add", "Keypad Enter", "Keypad Equal",
    [CE_EITHER_SHIFT] = "Shift", "Ctrl", "Alt", "Super",
    [CE_BUTTON_LEFT] = "Mouse Left", "Mouse Right", "Mouse Middle", "Mouse Back", "Mouse Forward",
    [CE_WHEEL_LEFT] = "Wheel Left", "Wheel Right", "Wheel Up", "Wheel Down",
    [CE_POINTER_LEFT] = "Pointer Left", "Pointer Right", "Pointer Up", "Pointer Down",
    [CE_PAD_SOUTH] = "Pad South", "Pad East", "Pad West", "Pad North", "Left Bumper",
    "Right Bumper", "Pad Back", "Pad Start", "Pad Guide", "Left Stick Click", "Right Stick Click",
    [CE_PAD_LEFT] = "Pad Left", "Pad Right", "Pad Up", "Pad Down",
    [CE_PAD_LEFT_STICK_LEFT] = "Left Stick Left", "Left Stick Right", "Left Stick Up",
    "Left Stick Down", "Right Stick Left", "Right Stick Right", "Right Stick Up",
    "Right Stick Down", "Left Trigger", "Right Trigger",
};

static const struct {
    const char *name;
    ce_control control;
} other_names[] = {
    {"Esc", CE_KEY_ESCAPE}, {"Return", CE_KEY_ENTER}, {"Spacebar", CE_KEY_SPACE},
    {"Del", CE_KEY_DELETE}, {"Ins", CE_KEY_INSERT}, {"PgUp", CE_KEY_PAGE_UP},
    {"PgDn", CE_KEY_PAGE_DOWN}, {"Left Arrow", CE_KEY_LEFT}, {"Right Arrow", CE_KEY_RIGHT},
    {"Up Arrow", CE_KEY_UP}, {"Down Arrow", CE_KEY_DOWN}, {"Control", CE_EITHER_CONTROL},
    {"Left Control", CE_KEY_LEFT_CONTROL}, {"Right Control", CE_KEY_RIGHT_CONTROL},
    {"AltGr", CE_KEY_RIGHT_ALT}, {"Pad A", CE_PAD_SOUTH}, {"Pad B", CE_PAD_EAST},
    {"Pad X", CE_PAD_WEST}, {"Pad Y", CE_PAD_NORTH},
};
// clang-format on

const char *ce_control_name(ce_control control) {
    return control < CEI_CONTROL_END ? names[control] : NULL;
}

unsigned ce_control_device(ce_control control) {
    if (!ce_control_name(control)) return 0;
    if (control >= CE_PAD_SOUTH) return CE_DEVICE_PAD;
    return control >= CE_BUTTON_LEFT ? CE_DEVICE_MOUSE : CE_DEVICE_KEYBOARD;
}

uint32_t cei_us_character(ce_control control) {
    static const unsigned char punctuation[] = "-=[]\\;'`,./";
    if (control >= CE_KEY_A && control <= CE_KEY_Z) return 'a' + control - CE_KEY_A;
    if (control >= CE_KEY_0 && control <= CE_KEY_9) return '0' + control - CE_KEY_0;
    if (control < CE_KEY_MINUS || control > CE_KEY_SLASH) return 0;
    return punctuation[control - CE_KEY_MINUS];
}

ce_control cei_control_find(cei_words name) {
    if (name.length == 0) return 0;
    for (ce_control control = 1; control < CEI_CONTROL_END; control++) {
        const uint32_t character = cei_us_character(control);
        if (character && name.length == 1 && (unsigned char)name.start[0] == character)
            return control;
        if (names[control] && cei_words_spell(name, names[control])) return control;
    }
    for (size_t i = 0; i < CE_COUNT_OF(other_names); i++) {
        if (cei_words_spell(name, other_names[i].name)) return other_names[i].control;
    }
    return 0;
}
