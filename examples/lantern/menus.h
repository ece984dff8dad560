/* Every screen that has buttons. */
#ifndef LANTERN_MENUS_H
#define LANTERN_MENUS_H

#include "game.h"

/* Brings the theme and the volumes in line with the game's progress. */
ce_result menus_apply_options(struct game *game);

ce_result menus_describe(void *self, ce_ui *ui);

#endif
