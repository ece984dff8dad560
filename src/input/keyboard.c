#include "input/keyboard.h"

#include <stdio.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

static uint32_t typed_by(const cei_keyboard *layout, ce_control key) {
    const uint32_t character = layout->characters[key];
    return character ? (uint32_t)u_tolower((UChar32)character) : cei_us_character(key);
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
static UChar32 shown_on(const cei_keyboard *layout, ce_control control) {
    if (!cei_is_key(control) || (control >= CE_KEY_0 && control <= CE_KEY_9)) return 0;
    const UChar32 character = (UChar32)typed_by(layout, control);
    return u_isgraph(character) ? u_toupper(character) : 0;
}

static void append(ce_label *label, const cei_keyboard *layout, ce_control control) {
    const char *name = ce_control_name(control);
    if (!name) return;
    uint8_t symbol[U8_MAX_LENGTH + 1] = {0};
    size_t size = 0;
    const uint32_t character = (uint32_t)shown_on(layout, control);
    if (character) U8_APPEND_UNSAFE(symbol, size, character);
    const size_t used = strlen(label->text);
    snprintf(label->text + used, sizeof label->text - used, "%s%s", used ? "+" : "",
             size ? (const char *)symbol : name);
}

ce_label cei_keyboard_label(const cei_keyboard *layout, const ce_binding *binding) {
    ce_label label = {{0}};
    for (size_t i = 0; i < CE_COUNT_OF(binding->with); i++)
        append(&label, layout, binding->with[i]);
    append(&label, layout, binding->control);
    return label;
}
