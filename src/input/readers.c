/* The public calls that take a ce_input. */
#include "input/state.h"

#include "base/handle.h"

typedef struct edges {
    bool held, pressed, released, cancelled;
} edges;

/* As `focus` sees it. Edges are kept for the game alone. */
static edges read_control(const ce_input *input, uint64_t focus, ce_control control, int player) {
    edges all = {0};
    const unsigned device = ce_control_device(control);
    const bool on_pad = device == CE_DEVICE_PAD;
    for (int seat = on_pad; device && seat <= (on_pad ? CE_PLAYER_LIMIT : 0); seat++) {
        if (on_pad && player != CE_PLAYER_ANY && input->pads[seat - 1].player != player) continue;
        const cei_switch *state = &input->switches[cei_switch_index(control, seat)];
        all.held |= state->owned && state->holder == focus;
        all.pressed |= state->pressed;
        all.released |= state->released;
        all.cancelled |= state->cancelled;
    }
    return all;
}

#define EDGE_READERS(edge)                                                          \
    bool ce_key_##edge(const ce_input *input, ce_key key) {                         \
        return read_control(input, 0, key, CE_PLAYER_ANY).edge;                     \
    }                                                                               \
    bool ce_button_##edge(const ce_input *input, ce_button button) {                \
        return read_control(input, 0, button, CE_PLAYER_ANY).edge;                  \
    }                                                                               \
    bool ce_pad_##edge(const ce_input *input, int player, ce_pad_control control) { \
        return read_control(input, 0, control, player).edge;                        \
    }

EDGE_READERS(held)
EDGE_READERS(pressed)
EDGE_READERS(released)
EDGE_READERS(cancelled)

ce_vec2 ce_pointer_position(const ce_input *input) {
    return input->pointer;
}

ce_vec2 ce_pointer_delta(const ce_input *input) {
    return input->pointer_delta;
}

ce_vec2 ce_wheel_delta(const ce_input *input) {
    return input->wheel;
}

bool ce_pad_connected(const ce_input *input, int player) {
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++) {
        if (cei_pad_is_players(input, seat, player)) return true;
    }
    return false;
}

ce_vec2 ce_pad_position(const ce_input *input, int player, ce_pad_axis axis) {
    ce_vec2 furthest = {0, 0};
    if ((unsigned)axis >= CE_AXIS_COUNT || input->window_unfocused) return furthest;
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++) {
        if (!cei_pad_is_players(input, seat, player) || cei_owner_in(input, CE_DEVICE_PAD, seat))
            continue;
        const ce_vec2 position =
            cei_past_dead_zone(input->pads[seat - 1].axes[axis], CE_DEAD_ZONE_DEFAULT);
        if (ce_vec2_length(position) > ce_vec2_length(furthest)) furthest = position;
    }
    return furthest;
}

/* The player's pad that was used last, or zero for none. */
static int latest_seat(const ce_input *input, int player) {
    int latest = 0;
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++) {
        if (cei_pad_is_players(input, seat, player) &&
            (!latest || input->last_uses[seat] > input->last_uses[latest]))
            latest = seat;
    }
    return latest;
}

ce_pad_info ce_pad_get_info(const ce_input *input, int player) {
    const int seat = latest_seat(input, player);
    return seat ? input->pads[seat - 1].info : (ce_pad_info){0};
}

unsigned ce_player_last_device(const ce_input *input, int player) {
    const int seat = latest_seat(input, player);
    const bool has_keyboard =
        player == CE_PLAYER_ANY || player == (input->keyboard_player ? input->keyboard_player : 1);
    /* A player with no pad at all may be on a shared keyboard. */
    const bool on_pad = has_keyboard ? seat && input->last_uses[seat] > input->last_uses[0]
                                     : seat || input->keyboard_player;
    return on_pad ? CE_DEVICE_PAD : input->used_device ? input->used_device : CE_DEVICE_KEYBOARD;
}

unsigned ce_input_last_device(const ce_input *input) {
    return ce_player_last_device(input, CE_PLAYER_ANY);
}

bool ce_input_window_focused(const ce_input *input) {
    return !input->window_unfocused;
}

const ce_event *ce_input_events(const ce_input *input, size_t *count) {
    return ce_focus_events(input, (ce_focus){0}, count);
}

const ce_event *ce_input_all_events(const ce_input *input, size_t *count) {
    *count = input->mail->all.count;
    return input->mail->all.items;
}

unsigned ce_input_modifiers(const ce_input *input) {
    return cei_held_modifiers(input);
}

ce_action_state ce_action_get_state(const ce_input *input, ce_action action) {
    const uint32_t index = cei_handle_index(action.id);
    const bool live = index < CE_ACTION_LIMIT && input->holds[index].action == action.id;
    return live ? input->holds[index].state : (ce_action_state){0};
}

bool ce_action_held(const ce_input *input, ce_action action) {
    return ce_action_get_state(input, action).held;
}

bool ce_action_pressed(const ce_input *input, ce_action action) {
    return ce_action_get_state(input, action).presses > 0;
}

bool ce_action_released(const ce_input *input, ce_action action) {
    return ce_action_get_state(input, action).releases > 0;
}

bool ce_action_cancelled(const ce_input *input, ce_action action) {
    return ce_action_get_state(input, action).cancellations > 0;
}

float ce_action_value(const ce_input *input, ce_action action) {
    return ce_action_get_state(input, action).value.x;
}

ce_vec2 ce_action_vector(const ce_input *input, ce_action action) {
    return ce_action_get_state(input, action).value;
}

float ce_action_axis(const ce_input *input, ce_action negative, ce_action positive) {
    return ce_action_value(input, positive) - ce_action_value(input, negative);
}

unsigned ce_focus_devices(const ce_input *input, ce_focus focus) {
    unsigned devices = 0;
    if (cei_owner_of(input, CE_DEVICE_KEYBOARD) == focus.id) devices |= CE_DEVICE_KEYBOARD;
    if (cei_owner_of(input, CE_DEVICE_MOUSE) == focus.id)
        devices |= CE_DEVICE_MOUSE | CE_DEVICE_TOUCH;
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++) {
        if (cei_owner_in(input, CE_DEVICE_PAD, seat) == focus.id) devices |= CE_DEVICE_PAD;
    }
    const int audience = cei_audience(input, focus.id);
    return audience > CEI_GAME ? devices & input->routes.stack[audience - 1].desc.devices : devices;
}

const ce_event *ce_focus_events(const ce_input *input, ce_focus focus, size_t *count) {
    const int audience = cei_audience(input, focus.id);
    *count = audience == CEI_NOBODY ? 0 : input->mail->lists[audience].count;
    return audience == CEI_NOBODY ? NULL : input->mail->lists[audience].items;
}

bool ce_focus_held(const ce_input *input, ce_focus focus, ce_control control) {
    return read_control(input, focus.id, control, CE_PLAYER_ANY).held;
}

/* What went down or up, or zero. */
static ce_control control_of(const ce_event *event) {
    if (event->repeat || event->cancelled || event->type == CE_EVENT_LAYOUT) return 0;
    return (unsigned)event->key | (unsigned)event->button | (unsigned)event->pad;
}

bool ce_focus_pressed(const ce_input *input, ce_focus focus, ce_control control) {
    size_t count = 0;
    const ce_event *events = ce_focus_events(input, focus, &count);
    for (size_t i = 0; control && i < count; i++) {
        if (events[i].down && control_of(&events[i]) == control) return true;
    }
    return false;
}

/* A modifier may yet begin a chord, so it is chosen when it is let go. */
static ce_control choice_of(const ce_event *event) {
    const ce_vec2 turn = event->type == CE_EVENT_WHEEL ? event->value : (ce_vec2){0, 0};
    if (turn.y != 0) return turn.y > 0 ? CE_WHEEL_UP : CE_WHEEL_DOWN;
    if (turn.x != 0) return turn.x > 0 ? CE_WHEEL_LEFT : CE_WHEEL_RIGHT;
    const ce_control control = control_of(event);
    return event->down != cei_is_modifier_key(control) ? control : 0;
}

static void fill_binding(ce_control control, unsigned held, ce_binding *binding) {
    *binding = (ce_binding){control, binding->direction, binding->scale, {0}};
    size_t count = 0;
    static const ce_control order[] = {CE_EITHER_CONTROL, CE_EITHER_SHIFT, CE_EITHER_ALT,
                                       CE_EITHER_SUPER};
    for (size_t i = 0; i < CE_COUNT_OF(order) && count < CEI_CHORD_LIMIT; i++) {
        if (held >> (order[i] - CE_EITHER_SHIFT) & 1 && order[i] != cei_either_side(control))
            binding->with[count++] = order[i];
    }
}

ce_listening ce_event_listen(const ce_event *event, unsigned devices, ce_binding *binding) {
    if (!event) return CE_LISTENING_WAITS;
    const ce_control control = choice_of(event);
    if (control == CE_KEY_ESCAPE || (event->type == CE_EVENT_WINDOW_FOCUS && !event->down))
        return CE_LISTENING_ABORTED;
    if (event->finger) return control ? CE_LISTENING_ABORTED : CE_LISTENING_WAITS;
    if (ce_control_device(control) & (devices ? devices : CE_DEVICE_ALL)) {
        if (binding) fill_binding(control, event->chord, binding);
        return CE_LISTENING_HEARD;
    }
    return cei_is_button(control) || cei_is_pad_button(control) ? CE_LISTENING_ABORTED
                                                                : CE_LISTENING_WAITS;
}

ce_listening ce_focus_listen(const ce_input *input, ce_focus focus, unsigned devices,
                             ce_binding *binding) {
    size_t count = 0;
    const ce_event *events = ce_focus_events(input, focus, &count);
    ce_listening answer = CE_LISTENING_WAITS;
    for (size_t i = 0; i < count && answer == CE_LISTENING_WAITS; i++)
        answer = ce_event_listen(&events[i], devices, binding);
    return answer;
}
