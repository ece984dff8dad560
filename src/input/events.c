#include "input/events.h"

#include "base/utf8.h"
#include "input/controls.h"

#include <math.h>

static float clamp(float value, float least) {
    return fminf(fmaxf(value, least), 1);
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
                                                                          : CEI_REPLACEMENT};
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
    }
    return false;
}

ce_result cei_event_accept(ce_event *event) {
    ce_event kept = {0};
    if (!copy_members(event, &kept))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the input source sent an event of type %d with an unknown type, control or "
                       "axis, a value that is not finite or no path",
                       (int)event->type);
    kept.type = event->type;
    *event = kept;
    return CE_OK;
}
