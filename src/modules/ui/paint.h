/* Boxes and text in the theme's look, on whole pixels. The frame keeps any error. */
#ifndef CEI_UI_PAINT_H
#define CEI_UI_PAINT_H

#include "modules/ui/state.h"

typedef struct cei_ui_painter {
    const ce_ui *ui;
    const ce_ui_theme *theme;
    ce_pass *pass;
    float opacity;
} cei_ui_painter;

ce_color cei_ui_fade(ce_color color, float opacity);

void cei_ui_fill(const cei_ui_painter *painter, ce_rect box, float radius, ce_color color);
void cei_ui_outline(const cei_ui_painter *painter, ce_rect box, float radius, float width,
                    ce_color color);

/* With the skin if it has a texture, and else as cei_ui_fill(). */
void cei_ui_cover(const cei_ui_painter *painter, const ce_ui_skin *skin, ce_rect box, float radius,
                  ce_color color);

/* Wrapped to the box. `down` is from 0 for its top to 1 for its bottom. */
void cei_ui_write(const cei_ui_painter *painter, const char *text, ce_rect box, float down,
                  ce_text_style style);

/* One line in a direction of its own, cut with an ellipsis. `along` is from 0 for the box's start
 * to 1 for its end, and `size` a multiple of the theme's. */
void cei_ui_write_value(const cei_ui_painter *painter, const char *text, ce_rect box, float along,
                        float size, ce_color color);

#endif
