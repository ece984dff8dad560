/* Hands each event to the part that it is for. */
#ifndef CEI_UI_EVENTS_H
#define CEI_UI_EVENTS_H

#include "modules/ui/state.h"

/* Before an update's events. */
void cei_ui_set_device(ce_ui *ui, unsigned device);

ce_result cei_ui_handle(ce_ui *ui, const ce_event *event);

/* Steers again if a direction is still held. */
ce_result cei_ui_repeat(ce_ui *ui);
void cei_ui_stop_repeating(ce_ui *ui);

/* The key may be about to open a field, or has been bound, and its text and repeats come next. */
void cei_ui_spend(ce_ui *ui, ce_key key);

#endif
