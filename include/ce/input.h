/** @file
 * Keyboard, mouse and named actions, as one update sees them.
 *
 * "Held" is the state after the update's last event. "Pressed" and "released" are edges, and each
 * reaches exactly one update. A tap between two updates gives both edges and is not held. The
 * ce_input is borrowed for the update hook, by its thread. */
#ifndef CE_INPUT_H
#define CE_INPUT_H

#include <ce/event.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_input ce_input;

/** Something the player can do, such as "jump". Zero is the null handle. */
typedef struct ce_action {
    uint64_t id;
} ce_action;

/** The most actions that a context holds at once. */
#define CE_ACTION_LIMIT 256

/** An action is held while any of its keys or buttons is. Unused places stay zero. */
typedef struct ce_action_desc {
    const char *name; /**< Unique, and from 1 to 63 bytes. */
    ce_key keys[8];
    ce_button buttons[4];
} ce_action_desc;

/** Creates an action, usually in init_platform. It counts from the next update on, and a key that
 * is already down holds it without a press. Any thread. */
ce_result ce_action_create(ce_context *context, const ce_action_desc *desc, ce_action *action);

/** Finds an action by its name. Any thread. */
ce_result ce_action_find(ce_context *context, const char *name, ce_action *action);

/** Removes an action. Releasing the null handle does nothing. Any thread. */
ce_result ce_action_release(ce_context *context, ce_action action);

/** All three are false for a null, released or foreign action. */
bool ce_action_held(const ce_input *input, ce_action action);
bool ce_action_pressed(const ce_input *input, ce_action action);
bool ce_action_released(const ce_input *input, ce_action action);

/** -1, 0 or 1 from two opposite actions. A tap between two updates counts for one update. */
float ce_action_axis(const ce_input *input, ce_action negative, ce_action positive);

bool ce_key_held(const ce_input *input, ce_key key);
bool ce_key_pressed(const ce_input *input, ce_key key);
bool ce_key_released(const ce_input *input, ce_key key);

bool ce_button_held(const ce_input *input, ce_button button);
bool ce_button_pressed(const ce_input *input, ce_button button);
bool ce_button_released(const ce_input *input, ce_button button);

/** Where the pointer is, in the window's logical pixels. */
ce_vec2 ce_pointer_position(const ce_input *input);

/** How far the wheel turned since the last update, in notches. */
ce_vec2 ce_wheel_delta(const ce_input *input);

/** The events since the last update, in order. Of several pointer moves in a row, the last. */
const ce_event *ce_input_events(const ce_input *input, size_t *count);

CE_EXTERN_C_END

#endif
