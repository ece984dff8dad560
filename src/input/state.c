#include "input/state.h"

#include "base/handle.h"

/* Returns whether that changed it. */
static bool set_switch(cei_switch *state, bool held) {
    if (state->held == held) return false;
    state->held = held;
    state->pressed |= held;
    state->released |= !held;
    return true;
}

static bool any_held(const ce_input *input, const cei_binding *binding) {
    for (size_t i = 0; i < binding->count; i++) {
        if (input->controls[binding->controls[i]].held) return true;
    }
    return false;
}

static bool set_control(ce_input *input, unsigned control, bool down) {
    if (!set_switch(&input->controls[control], down)) return false;
    for (size_t i = 0; i < input->bindings.size; i++)
        set_switch(&input->actions[i], any_held(input, &input->bindings.items[i]));
    return true;
}

static bool play(ce_input *input, const ce_event *event) {
    switch (event->type) {
    case CE_EVENT_KEY:
        return set_control(input, event->key, event->down);
    case CE_EVENT_BUTTON:
        return set_control(input, CE_KEY_COUNT + event->button, event->down);
    case CE_EVENT_POINTER:
        input->pointer = event->value;
        break;
    case CE_EVENT_WHEEL:
        input->wheel = ce_vec2_add(input->wheel, event->value);
        break;
    }
    return true;
}

void cei_input_advance(ce_input *input, ce_event *events, size_t count) {
    for (size_t i = 0; i < CEI_CONTROL_COUNT; i++)
        input->controls[i] = (cei_switch){.held = input->controls[i].held};
    for (size_t i = 0; i < input->bindings.size; i++)
        input->actions[i] = (cei_switch){.held = any_held(input, &input->bindings.items[i])};
    input->wheel = (ce_vec2){0, 0};

    input->events = events;
    input->event_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (play(input, &events[i])) events[input->event_count++] = events[i];
    }
}

static cei_switch action_state(const ce_input *input, ce_action action) {
    const uint32_t index = cei_handle_index(action.id);
    const bool live = index < CE_ACTION_LIMIT && input->bindings.items[index].action == action.id;
    return live ? input->actions[index] : (cei_switch){0};
}

static cei_switch key_state(const ce_input *input, ce_key key) {
    return (unsigned)key < CE_KEY_COUNT ? input->controls[key] : (cei_switch){0};
}

static cei_switch button_state(const ce_input *input, ce_button button) {
    return (unsigned)button < CE_BUTTON_COUNT ? input->controls[CE_KEY_COUNT + button]
                                              : (cei_switch){0};
}

bool ce_action_held(const ce_input *input, ce_action action) {
    return action_state(input, action).held;
}

bool ce_action_pressed(const ce_input *input, ce_action action) {
    return action_state(input, action).pressed;
}

bool ce_action_released(const ce_input *input, ce_action action) {
    return action_state(input, action).released;
}

float ce_action_axis(const ce_input *input, ce_action negative, ce_action positive) {
    const cei_switch less = action_state(input, negative);
    const cei_switch more = action_state(input, positive);
    return (float)((more.held || more.pressed) - (less.held || less.pressed));
}

bool ce_key_held(const ce_input *input, ce_key key) {
    return key_state(input, key).held;
}

bool ce_key_pressed(const ce_input *input, ce_key key) {
    return key_state(input, key).pressed;
}

bool ce_key_released(const ce_input *input, ce_key key) {
    return key_state(input, key).released;
}

bool ce_button_held(const ce_input *input, ce_button button) {
    return button_state(input, button).held;
}

bool ce_button_pressed(const ce_input *input, ce_button button) {
    return button_state(input, button).pressed;
}

bool ce_button_released(const ce_input *input, ce_button button) {
    return button_state(input, button).released;
}

ce_vec2 ce_pointer_position(const ce_input *input) {
    return input->pointer;
}

ce_vec2 ce_wheel_delta(const ce_input *input) {
    return input->wheel;
}

const ce_event *ce_input_events(const ce_input *input, size_t *count) {
    *count = input->event_count;
    return input->events;
}
