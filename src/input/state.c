#include "input/state.h"

static void forget_edges(ce_input *input) {
    for (size_t i = 0; i < CEI_SWITCH_COUNT; i++) {
        cei_switch *state = &input->switches[i];
        state->pressed = state->released = state->cancelled = false;
    }
    for (size_t i = 0; i < CE_COUNT_OF(input->mail->lists); i++) input->mail->lists[i].count = 0;
    input->mail->all.count = 0;
    input->wheel = input->pointer_delta = (ce_vec2){0, 0};
    input->layout_changed = false;
}

static void play_key(ce_input *input, const ce_event *event) {
    input->typing = event->down ? event->key : CE_KEY_NONE;
    if (event->down && (event->repeat || input->switches[event->key].down)) {
        cei_switch_repeat(input, event->key, event->modifiers);
    } else {
        cei_switch_set(input, event->key, 0, event->down, event->modifiers);
    }
}

/* Pads go on reporting meanwhile, but the releases of keys and buttons will go to another window.
 */
static void play_window_focus(ce_input *input, const ce_event *event) {
    if (!event->down) {
        cei_typing_end_composition(input, true);
        cei_fingers_forget(input);
        for (int seat = 0; seat <= CE_PLAYER_LIMIT; seat++)
            cei_switches_cancel(input, CE_DEVICE_ALL, seat, true);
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
    case CE_EVENT_POINTER:
    case CE_EVENT_WHEEL:
        cei_mouse_play(input, event);
        break;
    case CE_EVENT_TEXT:
    case CE_EVENT_COMPOSITION:
        cei_typing_play(input, event);
        break;
    case CE_EVENT_TOUCH:
    case CE_EVENT_TOUCH_MOVE:
        cei_fingers_play(input, event);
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
                            ce_vec2 screen, cei_mail *mail) {
    input->mail = mail;
    input->time_ns = time_ns;
    input->screen = screen;
    input->result = CE_OK;
    forget_edges(input);
    cei_fingers_begin(input);
    cei_holds_begin(input);
    cei_on_screen_begin(input);
    cei_owners_follow(input);
    for (size_t i = 0; i < count; i++) play(input, &events[i]);
    cei_on_screen_end(input);
    cei_holds_end(input);
    return input->result;
}
