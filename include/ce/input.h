/** @file
 * The state of the keyboard, mouse, touch screen and gamepads, as one update sees it.
 *
 * "Held" is the state after the update's last event. "Pressed", "released" and "cancelled" are
 * transitions, and exactly one update sees each of them. A quick tap between two updates counts as
 * both pressed and released, but not as held. Every press ends with either one release or one
 * cancellation. These functions do not see a device that a focus has taken (see focus.h).
 *
 * A ce_input is valid only during the update hook, on the thread that runs the hook. */
#ifndef CE_INPUT_H
#define CE_INPUT_H

#include <ce/event.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_input ce_input;

/** Returns true if the key is down. */
bool ce_key_held(const ce_input *input, ce_key key);

/** Returns true if the key was pressed since the last update. */
bool ce_key_pressed(const ce_input *input, ce_key key);

/** Returns true if the key was released since the last update. */
bool ce_key_released(const ce_input *input, ce_key key);

/** Returns true if the key's press was cancelled since the last update, for example because a focus
 * took the keyboard. */
bool ce_key_cancelled(const ce_input *input, ce_key key);

/** Returns true if the mouse button is down. */
bool ce_button_held(const ce_input *input, ce_button button);

/** Returns true if the mouse button was pressed since the last update. */
bool ce_button_pressed(const ce_input *input, ce_button button);

/** Returns true if the mouse button was released since the last update. */
bool ce_button_released(const ce_input *input, ce_button button);

/** Returns true if the mouse button's press was cancelled since the last update. */
bool ce_button_cancelled(const ce_input *input, ce_button button);

/** Returns the pointer's position in the window's logical pixels, even if a focus has taken the
 * mouse. */
ce_vec2 ce_pointer_position(const ce_input *input);

/** Returns how far the pointer moved since the last update, in logical pixels. */
ce_vec2 ce_pointer_delta(const ce_input *input);

/** Returns how far the wheel turned since the last update, in notches. */
ce_vec2 ce_wheel_delta(const ce_input *input);

/** The maximum number of fingers that are tracked at once. A finger that touches the screen while
 * this many are down is ignored. */
#define CE_FINGER_LIMIT 16

/** A finger on a touch screen. Its positions are in logical pixels, like the pointer's. */
typedef struct ce_finger {
    /** Never zero. It stays the same while the finger is down, and each touch gets a new id. */
    uint32_t id;
    ce_vec2 position;
    ce_vec2 start; /**< Where the finger first touched the screen. */
    ce_vec2 delta; /**< How far the finger moved since the last update. */
    bool held, pressed, released, cancelled;
} ce_finger;

/** Returns the fingers that are down, and those that were lifted or cancelled in this update, in
 * the order in which they touched the screen. A finger that touches while the left mouse button is
 * up also moves the pointer and holds that button, so a tap works as a click. */
const ce_finger *ce_input_fingers(const ce_input *input, size_t *count);

/** The text that the player is composing with an input method (IME), and has not yet committed. */
typedef struct ce_composition {
    /** UTF-8, and empty if there is no composition. It is valid until the update ends. */
    const char *text;
    /** The selection as byte offsets, which are in order and on character boundaries. They are
     * equal if there is only a caret. */
    uint32_t selection_start, selection_end;
} ce_composition;

/** Returns the current composition. Call ce_text_input_start() to turn the input method on. */
ce_composition ce_input_composition(const ce_input *input);

/** The highest player slot. Gamepads occupy the slots from 1 to this number. */
#define CE_PLAYER_LIMIT 16

/** Pass this as a player to match any player's gamepad. */
#define CE_PLAYER_ANY 0

/** The fraction of a stick's or a trigger's travel that counts as at rest, unless an action sets
 * its own dead zone. */
#define CE_DEAD_ZONE_DEFAULT 0.2f

/** Returns true if the player has a gamepad. */
bool ce_pad_connected(const ce_input *input, int player);

/** Returns true if the control is down on the player's gamepad. */
bool ce_pad_held(const ce_input *input, int player, ce_pad_control control);

/** Returns true if the gamepad control was pressed since the last update. */
bool ce_pad_pressed(const ce_input *input, int player, ce_pad_control control);

/** Returns true if the gamepad control was released since the last update. */
bool ce_pad_released(const ce_input *input, int player, ce_pad_control control);

/** Returns true if the gamepad control's press was cancelled since the last update. */
bool ce_pad_cancelled(const ce_input *input, int player, ce_pad_control control);

/** Returns the position of a stick or a trigger, with the default dead zone applied. For
 * CE_PLAYER_ANY, it returns the one that is pushed furthest. */
ce_vec2 ce_pad_position(const ce_input *input, int player, ce_pad_axis axis);

typedef struct ce_pad_info {
    char name[128];
    ce_pad_family family;
    ce_battery battery;
} ce_pad_info;

/** Returns information about the player's gamepad, or all zeros if the player has none. For
 * CE_PLAYER_ANY, it describes the gamepad that was pressed last. */
ce_pad_info ce_pad_get_info(const ce_input *input, int player);

/** Rumbles the player's gamepad, or every gamepad for CE_PLAYER_ANY. `heavy` and `light` are the
 * strengths of the two motors, from 0 to 1, and `seconds` is at most 60. It replaces the gamepad's
 * previous rumble. Rumble stops when the game clock is paused, the window loses keyboard focus or
 * the run ends. It does nothing in a replay. A value that is out of range is reported as a problem,
 * so you need not check the result. Callable from any thread. */
ce_result ce_pad_rumble(ce_context *context, int player, float heavy, float light, float seconds);

/** Swaps the gamepads in two player slots, from the next update on. Either slot may be empty.
 * Callable from any thread. */
ce_result ce_pad_swap_players(ce_context *context, int player, int other_player);

/** Assigns the keyboard and the mouse to a player slot, from the next update on. Gamepads move out
 * of that slot, and the actions of other players no longer respond to the keyboard or the mouse.
 * Pass CE_PLAYER_ANY to share them between all players again, which is the initial state. Callable
 * from any thread. */
ce_result ce_keyboard_set_player(ce_context *context, int player);

/** Implements "Press a button to join". It looks for a device that has not joined and was pressed
 * in this update: any gamepad button, or any key except Escape. That device gets the first slot, up
 * to `max_players`, that nobody has joined. Returns the new player, or 0 if nobody joined. Call it
 * repeatedly until it returns 0. */
int ce_player_join(ce_context *context, const ce_input *input, int max_players);

/** Frees a player's slot, so that ce_player_join() can use it again. CE_PLAYER_ANY frees every
 * slot. Callable from any thread. */
ce_result ce_player_leave(ce_context *context, int player);

/** Adds gamepad mappings from a file in SDL's format, such as gamecontrollerdb.txt, of up to 16
 * MiB. A relative path starts in the asset folder. If the file has a bad line, the error names that
 * line and no mappings are added. Callable from any thread during the run. Other threads block
 * until the platform thread has done the work. */
ce_result ce_pad_load_mappings(ce_context *context, const char *path);

/** Returns the CE_DEVICE_ bit of the device that was used last, so that you can show the right
 * prompts. A press, a touch, a turn of the wheel or a mouse movement of 10 pixels counts as use.
 * Initially it returns the keyboard. */
unsigned ce_input_last_device(const ce_input *input);

/** Works like ce_input_last_device(), but considers only one player's devices. If the player has
 * only a gamepad, that is the initial result. While the keyboard and the mouse are shared, they
 * count as player 1's. */
unsigned ce_player_last_device(const ce_input *input, int player);

/** Returns true if the window has keyboard focus. While it does not, gamepads are ignored too. */
bool ce_input_window_focused(const ce_input *input);

/** Returns the events since the last update, in order. Of several consecutive pointer moves, only
 * the last is included. */
const ce_event *ce_input_events(const ce_input *input, size_t *count);

/** Returns the events of the game and of every focus together, in order, with each event once. It
 * is for tools that watch input whoever owns it. Game logic should use ce_input_events(). */
const ce_event *ce_input_all_events(const ce_input *input, size_t *count);

/** Returns the CE_MODIFIER_ bits of the modifier keys that are down, whoever owns the keyboard. */
unsigned ce_input_modifiers(const ce_input *input);

/** Sends an event as if it came from an input source, for tests and bots. The event is recorded.
 * During a replay, injected events are ignored. Callable from any thread.
 *
 * A gamepad is chosen by `device`, and its first event plugs it in. An event that no update would
 * see is refused with the cause, such as the move of a finger that is not down. docs/testing.md
 * lists them. */
ce_result ce_input_inject(ce_context *context, const ce_event *event);

CE_EXTERN_C_END

#endif
