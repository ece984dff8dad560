#include "input/state.h"

#include <math.h>

/* Of one event. More is a fault of the device, and must not hold the update up. */
#define NOTCH_LIMIT 1000.0f

/* A mouse on a desk that is knocked moves by less. */
#define DELIBERATE_MOVE 10.0f

static void forget_edges(ce_input *input) {
    for (size_t i = 0; i < CEI_SWITCH_COUNT; i++) {
        cei_switch *state = &input->switches[i];
        state->pressed = state->released = state->cancelled = false;
    }
    for (size_t i = 0; i < CE_COUNT_OF(input->mail->lists); i++) input->mail->lists[i].count = 0;
    input->wheel = input->pointer_delta = (ce_vec2){0, 0};
    input->layout_changed = false;
}

static void cancel_everywhere(ce_input *input, unsigned devices, bool gone) {
    for (int seat = 0; seat <= CE_PLAYER_LIMIT; seat++)
        cei_switches_cancel(input, devices, seat, gone);
}

static void follow_routes(ce_input *input) {
    const cei_routes *routes = &input->routes;
    for (unsigned kind = 0; kind < CEI_DEVICE_KINDS; kind++) {
        uint64_t owner = 0;
        for (size_t i = 0; i < routes->depth; i++) {
            if (routes->stack[i].desc.devices & 1u << kind) owner = routes->stack[i].id;
        }
        if (owner != input->owners[kind]) cancel_everywhere(input, 1u << kind, false);
        input->owners[kind] = owner;
    }
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++) {
        cei_pad *pad = &input->pads[seat - 1];
        if (pad->player != routes->players[seat - 1])
            cei_switches_cancel(input, CE_DEVICE_PAD, seat, true);
        pad->player = routes->players[seat - 1];
    }
    if (input->keyboard_player != routes->keyboard_player)
        cei_switches_cancel(input, CE_DEVICE_KEYBOARD | CE_DEVICE_MOUSE, 0, true);
    input->keyboard_player = routes->keyboard_player;
    cei_holds_route(input);
}

static void play_key(ce_input *input, const ce_event *event) {
    input->typing = event->down ? event->key : CE_KEY_NONE;
    if (event->down && (event->repeat || input->switches[event->key].down)) {
        cei_switch_repeat(input, event->key, event->modifiers);
    } else {
        cei_switch_set(input, event->key, 0, event->down, event->modifiers);
    }
}

/* The key that opened a text field types nothing into it, however long it is held. */
static void play_text(ce_input *input, const ce_event *event) {
    const cei_switch *key = &input->switches[input->typing];
    const bool is_control =
        event->character < 0x20 || (event->character >= 0x7F && event->character < 0xA0);
    if (!is_control && (!key->down || key->owned)) cei_tell_owner(input, CE_DEVICE_KEYBOARD, event);
}

static void play_pointer(ce_input *input, const ce_event *event) {
    if (input->has_pointer && !event->jumped) {
        const ce_vec2 moved = ce_vec2_subtract(event->value, input->pointer);
        if (!cei_owner_of(input, CE_DEVICE_MOUSE))
            input->pointer_delta = ce_vec2_add(input->pointer_delta, moved);
        cei_holds_move(input, moved.x < 0 ? CE_POINTER_LEFT : CE_POINTER_RIGHT, fabsf(moved.x));
        cei_holds_move(input, moved.y < 0 ? CE_POINTER_UP : CE_POINTER_DOWN, fabsf(moved.y));
    }
    if (!input->has_pointer || event->jumped) input->rested_pointer = event->value;
    input->has_pointer = true;
    input->pointer = event->value;
    if (ce_vec2_length(ce_vec2_subtract(input->pointer, input->rested_pointer)) >= DELIBERATE_MOVE)
        cei_note_use(input, CE_DEVICE_MOUSE, 0);
    cei_tell_owner(input, CE_DEVICE_MOUSE, event);
}

/* A touchpad sends fractions, which add up to a notch while they go the same way. */
static void turn_wheel(ce_input *input, float *notch, float turn, ce_control control) {
    if (turn == 0) return;
    cei_holds_move(input, control, fabsf(turn));
    *notch = *notch * turn < 0 ? turn : *notch + turn;
    for (int left = (int)fminf(fabsf(*notch), NOTCH_LIMIT); left > 0; left--) {
        cei_holds_press(input, control, 0);
        cei_holds_release(input, control, 0);
    }
    *notch -= truncf(*notch);
}

static void play_wheel(ce_input *input, ce_event event) {
    const ce_vec2 turn = event.value;
    cei_note_use(input, CE_DEVICE_MOUSE, 0);
    if (!cei_owner_of(input, CE_DEVICE_MOUSE)) input->wheel = ce_vec2_add(input->wheel, turn);
    turn_wheel(input, &input->notch.x, turn.x, turn.x > 0 ? CE_WHEEL_LEFT : CE_WHEEL_RIGHT);
    turn_wheel(input, &input->notch.y, turn.y, turn.y > 0 ? CE_WHEEL_UP : CE_WHEEL_DOWN);
    event.modifiers = cei_event_modifiers(input, event.modifiers);
    event.chord = cei_held_modifiers(input);
    cei_tell_owner(input, CE_DEVICE_MOUSE, &event);
}

/* Pads go on reporting meanwhile, but the releases of keys and buttons will go to another window.
 */
static void play_window_focus(ce_input *input, const ce_event *event) {
    if (!event->down) {
        cancel_everywhere(input, CE_DEVICE_ALL, true);
        for (size_t i = 0; i < CE_PAD_SOUTH; i++) input->switches[i].down = false;
    }
    if (input->window_unfocused != event->down) return;
    input->window_unfocused = !event->down;
    input->has_pointer = false;
    cei_holds_route(input);
    cei_tell_all(input, event);
}

static void play(ce_input *input, const ce_event *event) {
    switch (event->type) {
    case CE_EVENT_KEY:
        play_key(input, event);
        break;
    case CE_EVENT_BUTTON:
        cei_switch_set(input, event->button, 0, event->down, event->modifiers);
        break;
    case CE_EVENT_POINTER:
        play_pointer(input, event);
        break;
    case CE_EVENT_WHEEL:
        play_wheel(input, *event);
        break;
    case CE_EVENT_TEXT:
        play_text(input, event);
        break;
    case CE_EVENT_PAD:
    case CE_EVENT_PAD_AXIS:
    case CE_EVENT_PAD_PLUG:
    case CE_EVENT_PAD_INFO:
        cei_pads_play(input, *event);
        break;
    case CE_EVENT_WINDOW_FOCUS:
        play_window_focus(input, event);
        break;
    case CE_EVENT_DROP:
        cei_tell_all(input, event);
        break;
    case CE_EVENT_LAYOUT:
        input->layout.characters[event->key] = event->character;
        input->layout_changed = true;
        cei_tell_all(input, event);
        break;
    }
}

ce_result cei_input_advance(ce_input *input, const ce_event *events, size_t count, int64_t time_ns,
                            cei_mail *mail) {
    input->mail = mail;
    input->time_ns = time_ns;
    input->result = CE_OK;
    forget_edges(input);
    cei_holds_begin(input);
    follow_routes(input);
    for (size_t i = 0; i < count; i++) play(input, &events[i]);
    cei_holds_end(input);
    return input->result;
}
