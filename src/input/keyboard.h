/* What the keys type in the player's keyboard layout. All of it is pure. */
#ifndef CEI_INPUT_KEYBOARD_H
#define CEI_INPUT_KEYBOARD_H

#include "input/controls.h"

/* All zero is the US layout. */
typedef struct cei_keyboard {
    uint32_t characters[CE_KEY_COUNT];
} cei_keyboard;

/* The `character` of a key event. */
uint32_t cei_keyboard_letter(const cei_keyboard *layout, ce_key key);

ce_label cei_keyboard_label(const cei_keyboard *layout, const ce_binding *binding);

#endif
