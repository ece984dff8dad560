/** @file
 * Custom controls, which the game draws and the player reaches like any other control. Part of
 * ce::ui. */
#ifndef CE_UI_CUSTOM_H
#define CE_UI_CUSTOM_H

#include <ce/frame.h>
#include <ce/ui/ui_layout.h>

CE_EXTERN_C_BEGIN

/** The state that a custom control needs in order to draw itself. */
typedef struct ce_ui_look {
    ce_rect area; /**< In the units of the pass, which clips the control as it clips the others. */
    int index;    /**< The `index` from the control's descriptor. */
    bool hovered; /**< The pointer is over the control. */
    bool focused;
    bool held; /**< A mouse button or a finger holds it, or a key or gamepad has grabbed it. */
    bool disabled;
    float opacity; /**< Below 1 while it is disabled or its panel fades. */
} ce_ui_look;

typedef struct ce_ui_custom_desc {
    ce_vec2 size; /**< A width or height of zero is decided by the layout, as for a button. */
    /** Draws the control, and may be NULL. ce_ui_draw() calls it while the control is in view, and
     * returns its error if it fails. */
    ce_result (*draw)(void *self, ce_pass *pass, const ce_ui_look *look);
    void *self; /**< Passed to `draw`. It must stay valid until `draw` is called. */
    int index;

    bool passive; /**< Takes no input and no focus, like a minimap in a HUD. */
    /** Lets the player drag within the control. With a keyboard or gamepad, the player presses it,
     * moves with the directions, and presses again. Such a control never reports `pressed`. */
    bool drags;
    /** Where a keyboard or gamepad drag starts, measured like the `point` of ce_ui_use. */
    ce_vec2 point;
    ce_vec2 step; /**< How far each direction press drags. An x or y of zero means 0.05. */
} ce_ui_custom_desc;

/** What the player did with a custom control. Each press or drag is reported once. */
typedef struct ce_ui_use {
    bool pressed;
    bool dragged;
    /** Where it happened, from (0, 0) at the control's top left to (1, 1) at its bottom right, and
     * never outside that range. A keyboard or gamepad press is in the middle. A right-to-left theme
     * does not mirror it. */
    ce_vec2 point;
    ce_vec2 moved; /**< How far the drag moved, in the same units as `point`. It is not clamped. */
} ce_ui_use;

/** Adds a custom control, and returns what the player did with it. The label identifies the control
 * and is not shown. */
ce_ui_use ce_ui_custom(ce_ui *ui, const char *label, const ce_ui_custom_desc *desc);

CE_EXTERN_C_END

#endif
