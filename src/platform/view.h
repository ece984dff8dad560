#ifndef CEI_PLATFORM_VIEW_H
#define CEI_PLATFORM_VIEW_H

#include <ce/adapter/platform.h>

/* What the game sees of a display. With no area it is minimised and keeps the size of `last`, so
 * that a game can always divide by a size. `scale` is the game's own. */
ce_view cei_view_from_display(const ce_display_state *state, float scale, const ce_view *last);

float cei_display_scale(const ce_display_state *state);

bool cei_view_equal(const ce_view *a, const ce_view *b);

/* The time between two refreshes of the display. */
int64_t cei_display_period(const ce_display_state *state);

#endif
