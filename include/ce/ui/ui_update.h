/** @file
 * Creating, updating and drawing a user interface, and querying its state. Part of ce::ui. */
#ifndef CE_UI_UPDATE_H
#define CE_UI_UPDATE_H

#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

typedef struct ce_ui ce_ui;

/** Creates a user interface with the default theme. Callable from any thread, and usually called in
 * an init hook. */
ce_result ce_ui_create(ce_context *context, ce_ui **ui);

/** Destroys a user interface and returns the input to the game. Inside the describe function, this
 * takes effect when ce_ui_update() returns. The context destroys any that you leave. NULL does
 * nothing. */
void ce_ui_destroy(ce_ui *ui);

/** The describe function, which declares the panels that are open now, if any. It is called at
 * least once in each update. It is called again for each thing that the player does, both to report
 * that action and to see its result. So change the game's state only where a control returns
 * true. */
typedef ce_result (*ce_ui_function)(void *self, ce_ui *ui);

/** Handles the tick's input events in order, calling `describe`, and lays out the result. Call it
 * once in every update. */
ce_result ce_ui_update(ce_ui *ui, const ce_tick *tick, ce_ui_function describe, void *self);

/** Draws what the last update laid out, in a new pass on top of the frame's earlier passes. */
ce_result ce_ui_draw(const ce_ui *ui, ce_frame_writer *frame);

/** Returns true if a modal panel was open at the end of the last update. */
bool ce_ui_is_open(const ce_ui *ui);

/** Flags that say what the player did, so that the game can play sounds. */
enum {
    CE_UI_CUE_MOVE = 1,     /**< Moved the focus. */
    CE_UI_CUE_ACTIVATE = 2, /**< Pressed a button, picked an item, or began or finished editing. */
    CE_UI_CUE_CHANGE = 4,   /**< Changed a toggle, a slider, a choice, a tab or a binding. */
    CE_UI_CUE_TYPE = 8,     /**< Changed a field's text. */
    CE_UI_CUE_BACK = 16,    /**< Left a menu, a field or a binding, or put back a dragged item. */
    /** Hit the limit of a field or of an action's bindings, used a disabled control, or dropped an
     * item where it is refused. */
    CE_UI_CUE_REFUSE = 32,
    CE_UI_CUE_PICK_UP = 64, /**< Began to drag something. */
    CE_UI_CUE_DROP = 128,   /**< Dropped an item on a control that accepted it. */
    CE_UI_CUE_LETTER = 256  /**< A typewriter showed more of its text. */
};

/** Returns the CE_UI_CUE_ flags of the last update. */
unsigned ce_ui_get_cues(const ce_ui *ui);

/* For tests and screen readers. The strings are valid until the next update. If several players
 * have panels, the strings come from the panel that began last. */

/** Returns the label of the control that had the focus after the last update, or "". */
const char *ce_ui_get_focused_label(const ce_ui *ui);

/** Returns the text of the tooltip that is showing, or "". */
const char *ce_ui_get_tooltip(const ce_ui *ui);

/** Finds the first control with this label in the panels that take input, and sets `area` to its
 * clickable area, in the window's logical pixels. Returns false if there is no such control, or if
 * it is scrolled out of view. */
bool ce_ui_find(const ce_ui *ui, const char *label, ce_rect *area);

CE_EXTERN_C_END

#endif
