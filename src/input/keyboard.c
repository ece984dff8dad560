#include "input/keyboard.h"

#include "base/utf8.h"
#include "text/letters.h"

#include <stdio.h>
#include <string.h>

static uint32_t typed_by(const cei_keyboard *layout, ce_control key) {
    const uint32_t character = layout->characters[key];
    return character ? cei_lower_case(character) : cei_us_character(key);
}

static bool is_latin(uint32_t character) {
    return character >= 'a' && character <= 'z';
}

uint32_t cei_keyboard_letter(const cei_keyboard *layout, ce_key key) {
    const uint32_t own = typed_by(layout, key);
    const uint32_t us = cei_us_character(key);
    if (is_latin(own) || !is_latin(us)) return own;
    for (ce_control other = 1; other < CE_KEY_COUNT; other++) {
        if (typed_by(layout, other) == us) return own;
    }
    return us;
}

/* The top row keeps its digits, which every keyboard shows there even if they need Shift. */
static uint32_t shown_on(const cei_keyboard *layout, ce_control control) {
    if (!cei_is_key(control) || (control >= CE_KEY_0 && control <= CE_KEY_9)) return 0;
    const uint32_t character = typed_by(layout, control);
    return cei_is_visible(character) ? cei_upper_case(character) : 0;
}

static void append(ce_label *label, const cei_keyboard *layout, ce_control control) {
    const char *name = ce_control_name(control);
    if (!name) return;
    char symbol[CEI_UTF8_LONGEST + 1] = "";
    const uint32_t character = shown_on(layout, control);
    if (character) cei_utf8_encode(character, symbol);
    const size_t used = strlen(label->text);
    snprintf(label->text + used, sizeof label->text - used, "%s%s", used ? "+" : "",
             character ? symbol : name);
}

ce_label cei_keyboard_label(const cei_keyboard *layout, const ce_binding *binding) {
    ce_label label = {{0}};
    for (size_t i = 0; i < CE_COUNT_OF(binding->with); i++)
        append(&label, layout, binding->with[i]);
    append(&label, layout, binding->control);
    return label;
}
