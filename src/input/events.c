#include "input/events.h"

#include "base/utf8.h"
#include "input/controls.h"

#include <math.h>
#include <string.h>

static float clamp(float value, float least) {
    return fminf(fmaxf(value, least), 1);
}

void cei_composition_mend(ce_event *event, char text[CE_COMPOSITION_SIZE]) {
    const char *sent = event->text ? event->text : "";
    const bool backwards = event->selection_start > event->selection_end;
    const uint32_t start = backwards ? event->selection_end : event->selection_start;
    const uint32_t end = backwards ? event->selection_start : event->selection_end;
    event->selection_start = event->selection_end = 0;
    uint32_t size = 0;
    for (size_t read = 0; sent[read];) {
        uint32_t character = 0;
        char bytes[CEI_UTF8_LONGEST];
        read += cei_utf8_decode(sent + read, SIZE_MAX, &character);
        const uint32_t count = (uint32_t)cei_utf8_encode(character, bytes);
        if (size + count >= CE_COMPOSITION_SIZE) break;
        memcpy(text + size, bytes, count);
        size += count;
        if (read <= start) event->selection_start = size;
        if (read <= end) event->selection_end = size;
    }
    text[size] = 0;
    event->text = text;
}

static bool is_valid_composition(const ce_event *event) {
    const size_t length = event->text ? strlen(event->text) : SIZE_MAX;
    return length < CE_COMPOSITION_SIZE && cei_utf8_is_valid(event->text, length) &&
           event->selection_start <= event->selection_end && event->selection_end <= length &&
           !cei_utf8_continues(event->text[event->selection_start]) &&
           !cei_utf8_continues(event->text[event->selection_end]);
}

/* Returns whether `sent` is valid. */
static bool copy_members(const ce_event *sent, ce_event *kept) {
    const unsigned modifiers = sent->modifiers % (2 * CE_MODIFIER_SUPER);
    const bool finite = isfinite(sent->value.x) && isfinite(sent->value.y);
    const bool stick = sent->axis <= CE_AXIS_RIGHT_STICK;
    switch (sent->type) {
    case CE_EVENT_KEY:
        *kept = (ce_event){.key = sent->key,
                           .down = sent->down,
                           .repeat = sent->down && sent->repeat,
                           .modifiers = modifiers};
        return cei_is_key(sent->key);
    case CE_EVENT_BUTTON:
        *kept = (ce_event){.button = sent->button, .down = sent->down, .modifiers = modifiers};
        return cei_is_button(sent->button);
    case CE_EVENT_POINTER:
        *kept = (ce_event){.value = sent->value, .jumped = sent->jumped};
        return finite;
    case CE_EVENT_WHEEL:
        *kept = (ce_event){.value = sent->value, .modifiers = modifiers};
        return finite;
    case CE_EVENT_TEXT:
        *kept = (ce_event){.character = cei_is_character(sent->character) ? sent->character
                                                                          : CEI_REPLACEMENT,
                           .jumped = sent->jumped};
        return true;
    case CE_EVENT_PAD:
        *kept = (ce_event){.pad = sent->pad, .down = sent->down, .device = sent->device};
        return cei_is_pad_button(sent->pad);
    case CE_EVENT_PAD_AXIS:
        *kept = (ce_event){
            .axis = sent->axis,
            .value = {clamp(sent->value.x, stick ? -1 : 0), stick ? clamp(sent->value.y, -1) : 0},
            .device = sent->device};
        return finite && (unsigned)sent->axis < CE_AXIS_COUNT;
    case CE_EVENT_PAD_PLUG:
        *kept = (ce_event){.down = sent->down, .device = sent->device, .model = sent->model};
        return true;
    case CE_EVENT_WINDOW_FOCUS:
        *kept = (ce_event){.down = sent->down};
        return true;
    case CE_EVENT_LAYOUT:
        *kept = (ce_event){.key = sent->key,
                           .character = cei_is_character(sent->character) ? sent->character : 0};
        return cei_is_key(sent->key);
    case CE_EVENT_PAD_INFO:
        *kept = (ce_event){.device = sent->device,
                           .family = sent->family,
                           .battery = sent->battery,
                           .text = sent->text ? sent->text : ""};
        return (unsigned)sent->family <= CE_PAD_FAMILY_NINTENDO &&
               (unsigned)sent->battery <= CE_BATTERY_WIRED;
    case CE_EVENT_DROP:
        *kept = (ce_event){.text = sent->text};
        return sent->text != NULL;
    case CE_EVENT_TOUCH:
        *kept = (ce_event){.down = sent->down && !sent->cancelled,
                           .cancelled = sent->cancelled,
                           .value = sent->value,
                           .finger = sent->finger};
        return finite;
    case CE_EVENT_TOUCH_MOVE:
        *kept = (ce_event){.value = sent->value, .finger = sent->finger};
        return finite;
    case CE_EVENT_COMPOSITION:
        *kept = (ce_event){.text = sent->text,
                           .selection_start = sent->selection_start,
                           .selection_end = sent->selection_end};
        return is_valid_composition(sent);
    }
    return false;
}

ce_result cei_event_accept(ce_event *event) {
    ce_event kept = {0};
    if (!copy_members(event, &kept))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "an input event of type %d has an unknown type, control or axis, a value "
                       "that is not finite or no path",
                       (int)event->type);
    kept.type = event->type;
    *event = kept;
    return CE_OK;
}
