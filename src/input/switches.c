#include "input/state.h"

/* No binding has one so long, so the control works no action. */
#define NO_CHORD UINT8_MAX

int cei_audience(const ce_input *input, uint64_t focus) {
    if (focus == 0) return CEI_GAME;
    for (size_t i = 0; i < input->routes.depth; i++) {
        if (input->routes.stack[i].id == focus) return (int)i + 1;
    }
    return CEI_NOBODY;
}

static void add(ce_input *input, cei_events *list, const ce_event *event) {
    if (input->result != CE_OK) return;
    input->result = CE_RESERVE(input->mail->allocator, list, list->count + 1);
    if (input->result == CE_OK) list->items[list->count++] = *event;
}

void cei_tell_too(ce_input *input, uint64_t focus, const ce_event *event) {
    const int audience = cei_audience(input, focus);
    if (audience != CEI_NOBODY) add(input, &input->mail->lists[audience], event);
}

void cei_tell(ce_input *input, uint64_t focus, const ce_event *event) {
    add(input, &input->mail->all, event);
    cei_tell_too(input, focus, event);
}

void cei_tell_owner(ce_input *input, unsigned device, const ce_event *event) {
    cei_tell(input, cei_owner_of(input, device), event);
}

void cei_tell_all(ce_input *input, const ce_event *event) {
    add(input, &input->mail->all, event);
    for (size_t i = 0; i <= input->routes.depth; i++) add(input, &input->mail->lists[i], event);
}

void cei_note_use(ce_input *input, unsigned device, int seat) {
    input->last_uses[seat] = ++input->uses;
    if (seat == 0) input->used_device = device;
    input->rested_pointer = input->pointer;
}

unsigned cei_held_modifiers(const ce_input *input) {
    unsigned modifiers = 0;
    for (unsigned i = 0; i <= CE_EITHER_SUPER - CE_EITHER_SHIFT; i++)
        modifiers |= (unsigned)input->switches[CE_EITHER_SHIFT + i].down << i;
    return modifiers;
}

/* The right Alt key may be AltGr, which only the source can know. */
unsigned cei_event_modifiers(const ce_input *input, unsigned sent) {
    if (sent) return sent;
    const unsigned unsure = input->switches[CE_KEY_LEFT_ALT].down ? 0 : CE_MODIFIER_ALT;
    return cei_held_modifiers(input) & ~unsure;
}

static uint32_t finger_on(const ce_input *input, ce_control control) {
    return control == CE_BUTTON_LEFT ? input->fingers.clicking : 0;
}

/* `event` says what became of the control. */
static ce_event complete(const ce_input *input, ce_control control, int seat, ce_event event) {
    if (seat == 0 && cei_is_key(control)) {
        event.type = CE_EVENT_KEY;
        event.key = (ce_key)control;
        event.character = cei_keyboard_letter(&input->layout, event.key);
    } else if (seat == 0) {
        event.type = CE_EVENT_BUTTON;
        event.button = (ce_button)control;
        event.finger = finger_on(input, control);
    } else {
        event.type = CE_EVENT_PAD;
        event.pad = (ce_pad_control)control;
        event.player = input->pads[seat - 1].player;
        event.device = input->pads[seat - 1].device;
    }
    if (seat == 0) event.chord = input->switches[control].modifiers;
    return event;
}

/* The list of all events follows the device, whatever becomes of the holder. */
static void tell_watchers(ce_input *input, ce_control control, int seat, ce_event event) {
    cei_switch *state = &input->switches[cei_switch_index(control, seat)];
    const bool is_press = event.down && !event.repeat;
    if (!is_press && !state->watched) return;
    state->watched = event.down;
    event = complete(input, control, seat, event);
    add(input, &input->mail->all, &event);
}

static void tell_holder(ce_input *input, ce_control control, int seat, ce_event event) {
    cei_switch *state = &input->switches[cei_switch_index(control, seat)];
    event = complete(input, control, seat, event);
    cei_tell_too(input, state->holder, &event);
    if (state->holder || event.repeat) return;
    state->pressed |= event.down;
    state->released |= !event.down && !event.cancelled;
    state->cancelled |= event.cancelled;
}

static void move(ce_input *input, ce_control control, int seat, bool down) {
    input->switches[cei_switch_index(control, seat)].down = down;
    if (down) {
        cei_holds_press(input, control, seat);
    } else {
        cei_holds_release(input, control, seat, false);
    }
}

static void follow_either_side(ce_input *input, ce_control key) {
    const ce_control either = cei_either_side(key);
    const cei_switch *sides = &input->switches[CE_KEY_LEFT_SHIFT + (either - CE_EITHER_SHIFT) * 2];
    const bool down = sides[0].down || sides[1].down;
    if (input->switches[either].down != down) move(input, either, 0, down);
}

void cei_switch_set(ce_input *input, ce_control control, int seat, bool down, unsigned modifiers) {
    cei_switch *state = &input->switches[cei_switch_index(control, seat)];
    if (state->down == down) return;
    const unsigned device = ce_control_device(control);
    const uint64_t in_area = down && device == CE_DEVICE_MOUSE ? cei_pointer_area_owner(input) : 0;
    state->suspended = false;
    if (down) {
        state->modifiers = (uint8_t)cei_held_modifiers(input);
        state->holder = in_area ? in_area : cei_owner_in(input, device, seat);
    }
    if (in_area) {
        state->down = true;
        state->chord = NO_CHORD;
    } else {
        move(input, control, seat, down);
    }
    if (cei_is_modifier_key(control)) follow_either_side(input, control);

    const bool heard = down ? seat == 0 || !input->window_unfocused : state->owned;
    state->owned = down && heard;
    const ce_event event = {.down = down,
                            .modifiers = seat ? 0 : cei_event_modifiers(input, modifiers)};
    if (heard || !down) tell_watchers(input, control, seat, event);
    if (!heard) return;
    if (down && !finger_on(input, control)) cei_note_use(input, device, seat);
    tell_holder(input, control, seat, event);
}

void cei_switch_repeat(ce_input *input, ce_key key, unsigned modifiers) {
    cei_switch *state = &input->switches[key];
    if (!state->down) state->chord = 0; /* It went down in another window. */
    state->down = true;
    const ce_event event = {
        .down = true, .repeat = true, .modifiers = cei_event_modifiers(input, modifiers)};
    tell_watchers(input, key, 0, event);
    if (state->owned) tell_holder(input, key, 0, event);
}

void cei_switch_abandon(ce_input *input, ce_button button) {
    cei_switch *state = &input->switches[button];
    cei_holds_release(input, button, 0, true);
    tell_watchers(input, button, 0, (ce_event){.cancelled = true});
    if (state->owned) tell_holder(input, button, 0, (ce_event){.cancelled = true});
    state->down = state->owned = false;
}

void cei_switches_cancel(ce_input *input, unsigned devices, int seat, bool gone) {
    const ce_control end = seat ? CEI_CONTROL_END : CE_PAD_SOUTH;
    for (ce_control control = seat ? CE_PAD_SOUTH : 1; control < end; control++) {
        cei_switch *state = &input->switches[cei_switch_index(control, seat)];
        if (!(ce_control_device(control) & devices)) continue;
        if (gone) {
            state->suspended = false;
            tell_watchers(input, control, seat, (ce_event){.cancelled = true});
        }
        if (!state->owned) continue;
        state->owned = false;
        tell_holder(input, control, seat, (ce_event){.cancelled = true});
    }
    cei_holds_cancel(input, devices, seat, gone);
}

void cei_switches_suspend(ce_input *input, unsigned devices, int seat) {
    const ce_control end = seat ? CEI_CONTROL_END : CE_PAD_SOUTH;
    for (ce_control control = seat ? CE_PAD_SOUTH : 1; control < end; control++) {
        cei_switch *state = &input->switches[cei_switch_index(control, seat)];
        if (ce_control_device(control) & devices) state->suspended |= state->owned;
    }
}

void cei_switches_resume(ce_input *input, int seat) {
    const ce_control end = seat ? CEI_CONTROL_END : CE_PAD_SOUTH;
    for (ce_control control = seat ? CE_PAD_SOUTH : 1; control < end; control++) {
        cei_switch *state = &input->switches[cei_switch_index(control, seat)];
        if (!state->suspended || !state->down ||
            state->holder != cei_owner_in(input, ce_control_device(control), seat))
            continue;
        state->suspended = false;
        state->owned = true;
        cei_holds_resume(input, control, seat);
        if (cei_is_modifier_key(control)) cei_holds_resume(input, cei_either_side(control), 0);
    }
}
