/* The text field that has the focus. */
#ifndef CEI_UI_FIELD_H
#define CEI_UI_FIELD_H

#include "modules/ui/state.h"

void cei_ui_field_init(ce_ui *ui);
void cei_ui_field_deinit(ce_ui *ui);

/* After a failure, the editor's history is of no use. */
void cei_ui_field_forget(ce_ui *ui);

ce_result cei_ui_field_begin(ce_ui *ui, bool select_all);
void cei_ui_field_end(ce_ui *ui, bool submitted);

/* Brings the editor and the caret up to date with the tree. */
ce_result cei_ui_field_follow(ce_ui *ui);

ce_result cei_ui_field_type(ce_ui *ui, uint32_t character);
ce_result cei_ui_field_erase(ce_ui *ui);
ce_result cei_ui_field_key(ce_ui *ui, const ce_event *event, bool *used);

/* `clicks` is zero for a drag. */
ce_result cei_ui_field_point(ce_ui *ui, ce_vec2 point, int clicks, bool extend);

#endif
