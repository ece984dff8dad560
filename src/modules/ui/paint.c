#include "modules/ui/paint.h"

#include <ce/shape.h>

#include "modules/ui/theme.h"

ce_color cei_ui_fade(ce_color color, float opacity) {
    color.a = (uint8_t)lroundf((float)color.a * opacity);
    return color;
}

static float snap(const cei_ui_painter *painter, float value) {
    return roundf(value / painter->ui->layout.pixel) * painter->ui->layout.pixel;
}

/* The size is rounded apart from the place, so that boxes of one size look alike. */
static ce_rect snap_box(const cei_ui_painter *painter, ce_rect box) {
    const float pixel = painter->ui->layout.pixel;
    return (ce_rect){snap(painter, box.x), snap(painter, box.y),
                     fmaxf(snap(painter, box.width), pixel),
                     fmaxf(snap(painter, box.height), pixel)};
}

void cei_ui_outline(const cei_ui_painter *painter, ce_rect box, float radius, float width,
                    ce_color color) {
    const ce_shape_style style = {
        .color = cei_ui_fade(color, painter->opacity),
        .stroke = width > 0 ? fmaxf(snap(painter, width), painter->ui->layout.pixel) : 0,
        .radius = fmaxf(radius, 0)};
    if (style.color.a > 0) ce_draw_rectangle(painter->pass, snap_box(painter, box), &style);
}

void cei_ui_fill(const cei_ui_painter *painter, ce_rect box, float radius, ce_color color) {
    cei_ui_outline(painter, box, radius, 0, color);
}

void cei_ui_cover(const cei_ui_painter *painter, const ce_ui_skin *skin, ce_rect box, float radius,
                  ce_color color) {
    if (!skin->texture.id) {
        cei_ui_fill(painter, box, radius, color);
        return;
    }
    ce_sprite sprite = ce_sprite_at(skin->texture, (ce_vec2){0, 0});
    if (skin->scale > 0) sprite.scale = (ce_vec2){skin->scale, skin->scale};
    sprite.tint = cei_ui_fade(color, painter->opacity);
    ce_draw_nine_slice(painter->pass, &sprite, skin->borders, snap_box(painter, box));
}

void cei_ui_write(const cei_ui_painter *painter, const char *text, ce_rect box, float down,
                  ce_text_style style) {
    if (!*text) return;
    style.width = fmaxf(box.width, 1);
    style.origin.y = down;
    style.color = cei_ui_fade(style.color, painter->opacity);
    const ce_vec2 position = {box.x + box.width * style.origin.x, box.y + box.height * down};
    ce_draw_text(painter->pass, text, position, &style);
}

void cei_ui_write_value(const cei_ui_painter *painter, const char *text, ce_rect box, float along,
                        float size, ce_color color) {
    ce_text_style style = cei_ui_text_style(painter->ui, CEI_UI_LABEL);
    style.direction = CE_TEXT_DIRECTION_AUTO;
    style.max_lines = 1;
    style.shrink = true;
    style.size *= size;
    style.color = color;
    style.origin.x = painter->theme->right_to_left ? 1 - along : along;
    cei_ui_write(painter, text, box, 0.5f, style);
}
