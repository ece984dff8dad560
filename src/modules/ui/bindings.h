/* These act on the binding slot with the focus. */
#ifndef CEI_UI_BINDINGS_H
#define CEI_UI_BINDINGS_H

#include "modules/ui/state.h"

void cei_ui_start_listening(ce_ui *ui);
ce_result cei_ui_listen(ce_ui *ui, const ce_event *event);
ce_result cei_ui_unbind(ce_ui *ui);

#endif
