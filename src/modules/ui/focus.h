/* Which control has the focus, and what is under way on it. */
#ifndef CEI_UI_FOCUS_H
#define CEI_UI_FOCUS_H

#include "modules/ui/state.h"

/* Its tree is about to go. */
void cei_ui_drop_focus(ce_ui *ui);

/* Finds it again in a new tree. */
void cei_ui_follow_focus(ce_ui *ui);

void cei_ui_set_focus(ce_ui *ui, int index);
bool cei_ui_takes_focus(const ce_ui *ui, const cei_ui_node *node);

/* Where the focus goes for a move to that control: a list is entered at its chosen item. */
int cei_ui_entry_of(const ce_ui *ui, int index);

void cei_ui_set_activity(ce_ui *ui, cei_ui_activity activity);
void cei_ui_set_held(ce_ui *ui, bool held);

/* Ends both. */
void cei_ui_interrupt(ce_ui *ui);

#endif
