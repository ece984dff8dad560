/* Where each node lies. */
#ifndef CEI_UI_LAYOUT_H
#define CEI_UI_LAYOUT_H

#include "modules/ui/state.h"

ce_result cei_ui_lay_out(ce_ui *ui);

/* Moves an area's content up by that much, as far as it goes. Returns whether it moved. */
bool cei_ui_scroll(ce_ui *ui, int area, float distance);
void cei_ui_reveal(ce_ui *ui, int index);

/* The nearest area that holds the node. */
int cei_ui_area_of(const ce_ui *ui, int index);

/* `box`, within the areas that hold the node. */
ce_rect cei_ui_clip(const ce_ui *ui, const cei_ui_node *node, ce_rect box);

/* A strip of `box`, measured from the side where reading starts. */
ce_rect cei_ui_strip(const ce_ui *ui, ce_rect box, float from, float width);

/* The parts of a node. */
ce_rect cei_ui_label_box(const ce_ui *ui, const cei_ui_node *node);
ce_rect cei_ui_value_box(const ce_ui *ui, const cei_ui_node *node);
ce_rect cei_ui_track_box(const ce_ui *ui, const cei_ui_node *slider);
ce_rect cei_ui_text_box(const ce_ui *ui, const cei_ui_node *field);
ce_rect cei_ui_bar_box(const ce_ui *ui, const cei_ui_node *area); /* Empty if all fits. */
ce_rect cei_ui_thumb_box(const ce_ui *ui, const cei_ui_node *area);

#endif
