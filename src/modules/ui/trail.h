/* What is remembered of the panels that are open. */
#ifndef CEI_UI_TRAIL_H
#define CEI_UI_TRAIL_H

#include "modules/ui/state.h"

/* NULL for a panel that has not been the top one. */
cei_ui_memory *cei_ui_memory_of(ce_ui *ui, int panel);

/* Takes note of a new tree. Returns whether the top panel is another than before. */
bool cei_ui_follow_panel(ce_ui *ui);

void cei_ui_forget_panels(ce_ui *ui);
void cei_ui_forget_pad_keys(ce_ui *ui);

#endif
