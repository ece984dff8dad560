#include "hall.h"

#include <math.h>

enum {
    STONE_WIDTH = 64,
    STONE_HEIGHT = 40,
    COLUMNS = 6,
    ROWS = 8
};

static void paint_colors(ce_pass *pass, ce_rect area, int stone) {
    const uint8_t grey = (uint8_t)(118 + stone * stone * 37 % 36);
    ce_draw_rectangle(pass, area, &(ce_shape_style){{grey, grey, grey, 255}, .radius = 7});
}

/* Each side slopes outwards, and the top of each stone tilts a little. */
static void paint_normals(ce_pass *pass, ce_rect area, int stone) {
    const ce_rect top = {area.x + 3, area.y + 3, area.width - 6, area.height - 6};
    for (int side = 0; side < 5; side++) {
        const ce_vec2 out = ce_vec2_from_angle(side < 4 ? (float)side * CE_PI / 2 : (float)stone);
        const float slope = side < 4 ? 80 : 7, shift = side < 4 ? 3 : 0;
        const ce_color normal = {(uint8_t)(128 + slope * out.x), (uint8_t)(128 - slope * out.y),
                                 side < 4 ? 226 : 255, 255};
        ce_draw_rectangle(
            pass, (ce_rect){top.x + shift * out.x, top.y + shift * out.y, top.width, top.height},
            &(ce_shape_style){normal, .radius = 5});
    }
}

static ce_result paint_patch(ce_context *context, uint32_t gaps,
                             void (*paint)(ce_pass *, ce_rect, int), ce_texture *patch) {
    const ce_target_desc desc = {"paving", COLUMNS * STONE_WIDTH, ROWS * STONE_HEIGHT,
                                 .filter = CE_FILTER_LINEAR, .wrap = CE_WRAP_REPEAT};
    CE_TRY(ce_canvas_create(context, &desc, patch));
    ce_pass *pass = NULL;
    CE_TRY(ce_paint_begin(
        context, *patch, &(ce_pass_desc){.clear = true, .clear_color = ce_color_hex(gaps)}, &pass));
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column <= COLUMNS; column++) {
            const ce_rect area = {((float)column - (float)(row % 2) / 2) * STONE_WIDTH + 1,
                                  (float)(row * STONE_HEIGHT + 1), STONE_WIDTH - 2,
                                  STONE_HEIGHT - 2};
            paint(pass, area, row * COLUMNS + column % COLUMNS);
        }
    }
    return ce_paint_end(pass);
}

ce_result hall_create(ce_context *context, ce_fx *fx, hall *made) {
    ce_texture normals;
    CE_TRY(paint_patch(context, 0x34303a, paint_colors, &made->paving));
    CE_TRY(paint_patch(context, 0x8080ff, paint_normals, &normals));
    return ce_fx_create_normal_material(fx, normals, &made->relief);
}

void hall_draw(ce_pass *pass, const hall *drawn) {
    const ce_rect area = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    ce_sprite floor = ce_sprite_at(drawn->paving, (ce_vec2){floorf(area.x), floorf(area.y)});
    floor.origin = (ce_vec2){0, 0};
    floor.source = (ce_region){(int)floor.position.x, (int)floor.position.y,
                               (int)fminf(area.width + 2, 8000), (int)fminf(area.height + 2, 8000)};
    floor.material = drawn->relief;
    ce_draw_sprite(pass, &floor);

    for (int i = 0; i < 8; i++) {
        const ce_vec2 pillar = {(float)(260 * (i % 4) - 390), i < 4 ? -150 : 150};
        ce_draw_circle(pass, pillar, 30, &(ce_shape_style){ce_color_hex(0x6b6270)});
        ce_draw_circle(pass, pillar, 25, &(ce_shape_style){ce_color_hex(0xc4bcb2)});
        ce_draw_circle(pass, pillar, 17, &(ce_shape_style){ce_color_hex(0x8d847c), .stroke = 3});
        ce_draw_caster_circle(pass, pillar, 29);
    }
}
