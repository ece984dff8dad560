/* The keyboard on the screen. */
#ifndef CEI_UI_PAD_KEYS_H
#define CEI_UI_PAD_KEYS_H

#include "modules/ui/state.h"

void cei_ui_keys_open(ce_ui *ui);
void cei_ui_keys_describe(ce_ui *ui);
ce_result cei_ui_keys_press(ce_ui *ui, uint32_t character);

/* The keys that type nothing. */
enum {
    CEI_UI_KEY_ERASE = '\b',
    CEI_UI_KEY_DONE = '\n',
    CEI_UI_KEY_PAGE = '\f'
};

#endif
