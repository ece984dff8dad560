/* What each control is, and what it is called. All of it is pure. */
#ifndef CEI_INPUT_CONTROLS_H
#define CEI_INPUT_CONTROLS_H

#include <ce/bindings.h>

#include "input/words.h"

enum {
    CEI_CONTROL_END = CE_PAD_RIGHT_TRIGGER + 1,
    CEI_PAD_CONTROLS = CEI_CONTROL_END - CE_PAD_SOUTH
};

static inline bool cei_is_key(ce_control control) {
    return control > CE_KEY_NONE && control < CE_KEY_COUNT;
}

static inline bool cei_is_modifier_key(ce_control control) {
    return control >= CE_KEY_LEFT_SHIFT && control <= CE_KEY_RIGHT_SUPER;
}

static inline bool cei_is_button(ce_control control) {
    return control >= CE_BUTTON_LEFT && control <= CE_BUTTON_FORWARD;
}

/* The wheel and the pointer, which move by amounts and are never held. */
static inline bool cei_is_motion(ce_control control) {
    return control >= CE_WHEEL_LEFT && control <= CE_POINTER_DOWN;
}

static inline bool cei_is_pad_button(ce_control control) {
    return control >= CE_PAD_SOUTH && control <= CE_PAD_DOWN;
}

static inline bool cei_is_pad_analog(ce_control control) {
    return control >= CE_PAD_LEFT_STICK_LEFT && control <= CE_PAD_RIGHT_TRIGGER;
}

/* The CE_EITHER_ control of a modifier key, and any other control itself. */
static inline ce_control cei_either_side(ce_control control) {
    if (!cei_is_modifier_key(control)) return control;
    return CE_EITHER_SHIFT + (control - CE_KEY_LEFT_SHIFT) / 2;
}

/* What a key types on a US keyboard, in lower case. Zero if layouts do not differ there. */
uint32_t cei_us_character(ce_control control);

/* By its name, a common other name or its US character. Zero if there is none. */
ce_control cei_control_find(cei_words name);

#endif
