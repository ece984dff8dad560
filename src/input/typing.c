/* Typed text, and an input method's unfinished text. */
#include "input/state.h"

#include <string.h>

void cei_typing_end_composition(ce_input *input, bool cancelled) {
    cei_composition *composition = &input->composition;
    if (!composition->text[0]) return;
    composition->text[0] = 0;
    composition->selection_start = composition->selection_end = 0;
    cei_tell_owner(input, CE_DEVICE_KEYBOARD,
                   &(ce_event){.type = CE_EVENT_COMPOSITION, .text = "", .cancelled = cancelled});
}

static void compose(ce_input *input, const ce_event *event) {
    cei_composition *composition = &input->composition;
    if (!event->text[0]) {
        cei_typing_end_composition(input, false);
        return;
    }
    memcpy(composition->text, event->text, strlen(event->text) + 1);
    composition->selection_start = event->selection_start;
    composition->selection_end = event->selection_end;
    cei_tell_owner(input, CE_DEVICE_KEYBOARD, event);
}

/* The key that opened a text field types nothing into it, however long it is held. */
static void type(ce_input *input, const ce_event *event) {
    const cei_switch *key = &input->switches[input->typing];
    const bool is_from_opener = key->down && !key->owned && !event->jumped;
    if (cei_is_control_character(event->character) || is_from_opener) return;
    cei_typing_end_composition(input, false); /* Some systems commit it without ending it. */
    cei_tell_owner(input, CE_DEVICE_KEYBOARD,
                   &(ce_event){.type = CE_EVENT_TEXT, .character = event->character});
}

void cei_typing_play(ce_input *input, const ce_event *event) {
    (event->type == CE_EVENT_TEXT ? type : compose)(input, event);
}

ce_composition ce_focus_composition(const ce_input *input, ce_focus focus) {
    const cei_composition *kept = &input->composition;
    if (cei_owner_of(input, CE_DEVICE_KEYBOARD) != focus.id) return (ce_composition){.text = ""};
    return (ce_composition){kept->text, kept->selection_start, kept->selection_end};
}

ce_composition ce_input_composition(const ce_input *input) {
    return ce_focus_composition(input, (ce_focus){0});
}
