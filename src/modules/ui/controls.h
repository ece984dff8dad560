/* These act on the control with the focus. */
#ifndef CEI_UI_CONTROLS_H
#define CEI_UI_CONTROLS_H

#include "modules/ui/state.h"

void cei_ui_slide(ce_ui *ui, float fraction);
void cei_ui_adjust(ce_ui *ui, int step);

#endif
