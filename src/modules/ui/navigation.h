/* Moving the focus, and using the control that has it. A `step` is 1 for down or onwards, and -1
 * for up or back. */
#ifndef CEI_UI_NAVIGATION_H
#define CEI_UI_NAVIGATION_H

#include "modules/ui/state.h"

ce_result cei_ui_move(ce_ui *ui, bool vertical, int step, bool wrap);
ce_result cei_ui_leap(ce_ui *ui, int step, int count);
ce_result cei_ui_tab(ce_ui *ui, int step);

ce_result cei_ui_activate(ce_ui *ui);
void cei_ui_go_back(ce_ui *ui);

#endif
