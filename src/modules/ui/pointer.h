/* The mouse. */
#ifndef CEI_UI_POINTER_H
#define CEI_UI_POINTER_H

#include "modules/ui/state.h"

ce_result cei_ui_point(ce_ui *ui, const ce_event *event);
ce_result cei_ui_drag_on(ce_ui *ui);
void cei_ui_place_pointer(ce_ui *ui, ce_vec2 position);
void cei_ui_release_bar(ce_ui *ui);

#endif
