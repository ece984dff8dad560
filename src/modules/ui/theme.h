/* How the menus look. */
#ifndef CEI_UI_THEME_H
#define CEI_UI_THEME_H

#include "modules/ui/state.h"

/* For a node's label. */
ce_text_style cei_ui_text_style(const ce_ui *ui, cei_ui_kind kind);

void cei_ui_theme_deinit(ce_ui *ui);

#endif
