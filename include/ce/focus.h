/** @file
 * The focus stack, which lets a menu or a text field take input away from the game.
 *
 * Each device belongs to the topmost focus that takes it, or to the game if no focus does. When a
 * device changes owner, its held controls are cancelled for the old owner, and do not count as
 * presses for the new owner. */
#ifndef CE_FOCUS_H
#define CE_FOCUS_H

#include <ce/action.h>

CE_EXTERN_C_BEGIN

/** An entry on the focus stack. In the functions that take a ce_input, zero means the game. */
typedef struct ce_focus {
    uint64_t id;
} ce_focus;

/** The maximum depth of the stack. */
#define CE_FOCUS_LIMIT 32

typedef struct ce_focus_desc {
    /** The CE_DEVICE_ bits of the devices to take. The default is all devices. The mouse and touch
     * go together, so naming either one takes both. */
    unsigned devices;
    /** An optional map with CE_ACTION_SCOPE_FOCUS, whose actions listen to those devices. */
    ce_action_map map;
    bool exclusive; /**< Also silences the global maps, which is needed for typing and rebinding. */
    /** Takes only this player's devices. The default is every player's. While the keyboard and the
     * mouse are shared, they count as player 1's. */
    int player;
    /** Resumes held controls when the focus gives a device back. A control that the focus
     * cancelled, and that is still down, counts as held again for the old owner. There is no new
     * press, and the hold ends with a normal release. */
    bool resumes;
    /** Stays above every focus that does not set this, even one that is pushed later. It is for a
     * console or a debugging tool that is drawn over the game's menus. */
    bool on_top;
} ce_focus_desc;

/** Pushes a focus onto the stack. It takes effect from the next update, so a menu does not see the
 * press that opened it. Callable from any thread. */
ce_result ce_focus_push(ce_context *context, const ce_focus_desc *desc, ce_focus *focus);

/** Removes a focus from the stack, even if others are above it. It takes effect from the next
 * update, so the game does not see the press that closed a menu. Does nothing for the null handle.
 * Callable from any thread. */
ce_result ce_focus_pop(ce_context *context, ce_focus focus);

/** Changes `exclusive`, from the next update on. The focus keeps its position on the stack, and its
 * held controls stay held. Callable from any thread. */
ce_result ce_focus_set_exclusive(ce_context *context, ce_focus focus, bool exclusive);

/** The maximum number of areas in a focus. */
#define CE_FOCUS_AREA_LIMIT 32

/** Restricts a focus to some rectangles, such as the buttons of a HUD, from the next update on. The
 * rectangles are in logical pixels. The focus then owns no device. It receives the clicks, touches
 * and wheel movements that begin inside the rectangles, and all pointer movement. Pass NULL `areas`
 * to remove the restriction. Callable from any thread. */
ce_result ce_focus_set_areas(ce_context *context, ce_focus focus, const ce_rect *areas,
                             size_t count);

/** Returns the CE_DEVICE_ bits of the devices that the focus asked for and owns in this update. */
unsigned ce_focus_devices(const ce_input *input, ce_focus focus);

/** Returns the focus's events, like ce_input_events(). Every focus receives the events for gamepad
 * connections, window focus and keyboard layout. */
const ce_event *ce_focus_events(const ce_input *input, ce_focus focus, size_t *count);

/** These return true if a control is held, or was just pressed, as the focus sees it. `control` may
 * be a key, a mouse button or a control on any gamepad. Auto-repeat does not count as a press. */
bool ce_focus_held(const ce_input *input, ce_focus focus, ce_control control);
bool ce_focus_pressed(const ce_input *input, ce_focus focus, ce_control control);

/** Returns the focus's uncommitted text, like ce_input_composition(). A composition is cancelled
 * when the keyboard changes owner. */
ce_composition ce_focus_composition(const ce_input *input, ce_focus focus);

typedef enum ce_listening {
    CE_LISTENING_WAITS,
    CE_LISTENING_HEARD,
    /** The player pressed Escape, tapped or pressed a button on another device, or the window lost
     * keyboard focus. */
    CE_LISTENING_ABORTED
} ce_listening;

/** Checks whether an event is the player's choice of a new binding, for a rebinding screen.
 * `devices` has the CE_DEVICE_ bits to listen to, and zero means all. Held modifiers make a chord,
 * and a modifier on its own is chosen when it is released. Unless `binding` is NULL, the choice is
 * written to its `control` and `with`, and its other members are left alone. Callable from any
 * thread. */
ce_listening ce_event_listen(const ce_event *event, unsigned devices, ce_binding *binding);

/** Applies ce_event_listen() to the focus's events in this update, and returns the first answer.
 * Push an exclusive focus to listen with, and pop it as soon as there is an answer. */
ce_listening ce_focus_listen(const ce_input *input, ce_focus focus, unsigned devices,
                             ce_binding *binding);

CE_EXTERN_C_END

#endif
