/** @file
 * Buttons, settings, tabs and typewriter text. Part of ce::ui.
 *
 * Each control returns true once when the player has used it. Labels wrap. They need not be unique,
 * and they may change from one update to the next. */
#ifndef CE_UI_CONTROLS_H
#define CE_UI_CONTROLS_H

#include <ce/action.h>
#include <ce/ui/ui_content.h>

CE_EXTERN_C_BEGIN

/** Enables or disables the controls that follow, until the end of the current panel or box. */
void ce_ui_set_enabled(ce_ui *ui, bool enabled);

/** Returns true if the previous control has the focus. Use it to show details of the focused
 * item. */
bool ce_ui_focused(ce_ui *ui);

/** Adds a button. Returns true when it is pressed. */
bool ce_ui_button(ce_ui *ui, const char *label);

/** Adds a button that shows a picture. The label identifies the button and is not shown. */
bool ce_ui_icon_button(ce_ui *ui, const char *label, const ce_ui_picture *picture);

/** Begins a card: a box that acts as one button and can hold text, pictures and bars, which are
 * centred by default. The label identifies the card and is not shown. Call ce_ui_end() whatever
 * this returns. */
bool ce_ui_begin_card(ce_ui *ui, const char *label, const ce_ui_box *box);

/** Adds an on/off switch that edits `value`. Returns true when the player changes it. */
bool ce_ui_toggle(ce_ui *ui, const char *label, bool *value);

typedef struct ce_ui_slider_desc {
    float min, max; /**< If both are zero, the range is 0 to 1. */
    float step;     /**< The default is a twentieth of the range. */
    /** The text shown for the value. NULL shows the number, or a percentage if the range is 0 to
     * 1. */
    const char *text;
} ce_ui_slider_desc;

/** Adds a slider that edits `value`. Returns true when the player changes it. */
bool ce_ui_slider(ce_ui *ui, const char *label, float *value, const ce_ui_slider_desc *desc);

/** Adds a selector that shows one item at a time and wraps around at the ends. Returns true when
 * the player changes `chosen`. */
bool ce_ui_choice(ce_ui *ui, const char *label, int *chosen, const char *const *items,
                  size_t count);

/** Adds a dropdown, which shows the chosen item and opens a list of all items when pressed. Returns
 * true when the player picks a different item. */
bool ce_ui_dropdown(ce_ui *ui, const char *label, int *chosen, const char *const *items,
                    size_t count);

/** Adds a row of tabs. The gamepad's bumpers and Ctrl+Tab switch a panel's tabs, whichever control
 * has the focus. */
bool ce_ui_tabs(ce_ui *ui, int *chosen, const char *const *labels, size_t count);

/** Adds a list that shows `rows` items at a time and marks `chosen`, which may be -1. Returns true
 * when the player picks an item, even the one that was already chosen. */
bool ce_ui_list(ce_ui *ui, int rows, int *chosen, const char *const *items, size_t count);

typedef struct ce_ui_binding_desc {
    ce_action action;
    ce_direction direction; /**< Which direction to bind, if the action is an axis or a vector. */
    /** The CE_DEVICE_ bits of each slot. If two slots have the same bits, the second shows the
     * second binding for those devices. The default is one slot for keyboard and mouse, and one for
     * gamepads. */
    unsigned slots[4];
} ce_ui_binding_desc;

/** Shows an action's bindings and lets the player change them. If the player picks a key or button
 * that another slot in the panel uses, the two slots swap. Returns true after a change, which is
 * the time to save the bindings. */
bool ce_ui_binding(ce_ui *ui, const char *label, const ce_ui_binding_desc *desc);

/** Shows `text` letter by letter, and starts again when the text changes or its panel opens. A
 * press reveals the rest of the text, and any later press makes this return true. In a modal panel,
 * a click or tap anywhere except on another control counts as a press. A panel can have only one
 * typewriter. */
bool ce_ui_typewriter(ce_ui *ui, const char *text);

/** Returns true if the panel's typewriter shows all of its text. Call it after
 * ce_ui_typewriter(). */
bool ce_ui_typed_out(ce_ui *ui);

CE_EXTERN_C_END

#endif
