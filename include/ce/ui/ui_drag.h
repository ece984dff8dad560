/** @file
 * Drag and drop with mouse, touch, keyboard and gamepad. Part of ce::ui.
 *
 * ce_ui_drag() and ce_ui_drop() apply to the control that was last added or ended, which can still
 * be pressed as usual. Such a control keeps the focus when its label moves to another control.
 *
 *     ce_ui_icon_button(ui, bag[i].name, &bag[i].icon);
 *     if (bag[i].count) ce_ui_drag(ui, "item", i);
 *     if (ce_ui_drop(ui, "item", &from)) swap(&bag[from], &bag[i]);
 */
#ifndef CE_UI_DRAG_H
#define CE_UI_DRAG_H

#include <ce/ui/ui_update.h>

CE_EXTERN_C_BEGIN

/** Lets the player pick up the control's item, by dragging or with Space or the gamepad's west
 * button. `id` identifies the item among those of the same `kind`. */
void ce_ui_drag(ce_ui *ui, const char *kind, int id);

/** Lets the player drop items of this `kind` on the control. Returns true once when one is dropped,
 * and sets `id` to that item's id. A control accepts only one kind. */
bool ce_ui_drop(ce_ui *ui, const char *kind, int *id);

/** Returns true if a player is holding an item of this `kind`, and then sets `id` unless it is
 * NULL. Use it to enable only the slots that the item fits. */
bool ce_ui_dragging(ce_ui *ui, const char *kind, int *id);

typedef struct ce_ui_miss {
    int id;
    bool outside;  /**< It was dropped outside every panel and HUD, not just between two slots. */
    ce_vec2 point; /**< In the window's logical pixels. */
} ce_ui_miss;

/** Returns true once when the mouse or a finger drops an item of this `kind` where nothing accepts
 * it. Use it to throw the item on the ground. Putting the item back on its own control, or
 * cancelling with Escape, does not count. Call it anywhere in the describe function. */
bool ce_ui_drop_missed(ce_ui *ui, const char *kind, ce_ui_miss *miss);

CE_EXTERN_C_END

#endif
