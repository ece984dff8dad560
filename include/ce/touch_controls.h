/** @file
 * On-screen sticks and buttons, which trigger actions on a touch screen.
 *
 * The runtime draws them over the game while touch is the player's last device. A control is active
 * while at least one of its actions would respond to the mouse. It is therefore inactive under a
 * menu, and while the action's map is disabled. A control is removed when its actions are
 * destroyed. A finger that lands on a control does not click, and appears in neither the events nor
 * the list of fingers.
 *
 * These functions are callable from any thread, and take effect from the next update. */
#ifndef CE_TOUCH_CONTROLS_H
#define CE_TOUCH_CONTROLS_H

#include <ce/action.h>

CE_EXTERN_C_BEGIN

/** The maximum number of sticks and buttons in a context at once. */
#define CE_TOUCH_CONTROL_LIMIT 16

/** The size of the longest button label, including its terminator. */
#define CE_TOUCH_LABEL_SIZE 32

/** Describes an on-screen stick, whose presses and dead zone work like those of a gamepad's stick.
 * Give it at least one action. */
typedef struct ce_touch_stick_desc {
    ce_action action; /**< A vector action, or an axis action for left and right. */
    /** An action of any kind for a single direction, used instead of `action`. Left and up are
     * negative. */
    ce_action left, right, up, down;
    /** The stick's centre, in logical pixels from the left and top edges. A negative coordinate is
     * measured from the right or bottom edge, and a zero coordinate means the middle. If both are
     * zero, the first stick goes in the bottom left corner and the second in the bottom right. */
    ce_vec2 position;
    float radius;   /**< The default is 60. */
    ce_color color; /**< The default is white. */
} ce_touch_stick_desc;

typedef enum ce_touch_icon {
    CE_TOUCH_ICON_NONE,
    CE_TOUCH_ICON_LEFT,
    CE_TOUCH_ICON_RIGHT,
    CE_TOUCH_ICON_UP,
    CE_TOUCH_ICON_DOWN,
    CE_TOUCH_ICON_PAUSE
} ce_touch_icon;

typedef struct ce_touch_button_desc {
    ce_action action;
    const char *label; /**< UTF-8, such as "A". It is copied. */
    /** Drawn instead of the label, which then serves only as the button's name. */
    ce_touch_icon icon;
    /** The direction in which the button pushes an axis or a vector action. */
    ce_direction direction;
    /** Works like a stick's position. If both coordinates are zero, up to four buttons are grouped
     * in the bottom right corner. */
    ce_vec2 position;
    float radius;   /**< The default is 36. */
    ce_color color; /**< The default is white. */
} ce_touch_button_desc;

/** Adds an on-screen stick. */
ce_result ce_touch_add_stick(ce_context *context, const ce_touch_stick_desc *desc);

/** Adds an on-screen button. */
ce_result ce_touch_add_button(ce_context *context, const ce_touch_button_desc *desc);

/** Removes all on-screen controls, for example before you lay them out again. Any actions that they
 * are holding are cancelled. */
ce_result ce_touch_remove_controls(ce_context *context);

CE_EXTERN_C_END

#endif
