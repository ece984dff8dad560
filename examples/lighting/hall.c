#include "hall.h"

#include <math.h>

enum {
    STONE_WIDTH = 64,
    STONE_HEIGHT = 40,
    COLUMNS = 6,
    ROWS = 8
};

#define PILLAR_RADIUS 26.0f

static const ce_vec2 pillars[] = {{-390, -150}, {-130, -150}, {130, -150}, {390, -150},
                                  {-390, 150},  {-130, 150},  {130, 150},  {390, 150}};

ce_result hall_make_paving(ce_context *context, ce_texture *paving) {
    const ce_target_desc desc = {"paving", COLUMNS * STONE_WIDTH, ROWS * STONE_HEIGHT,
                                 .filter = CE_FILTER_LINEAR, .wrap = CE_WRAP_REPEAT};
    CE_TRY(ce_canvas_create(context, &desc, paving));
    ce_pass *pass = NULL;
    CE_TRY(ce_paint_begin(context, *paving,
                          &(ce_pass_desc){.clear = true, .clear_color = ce_color_hex(0x34303a)},
                          &pass));
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column <= COLUMNS; column++) {
            const int stone = row * COLUMNS + column % COLUMNS;
            const uint8_t grey = (uint8_t)(120 + stone * stone * 37 % 45);
            const ce_rect area = {((float)column - (float)(row % 2) / 2) * STONE_WIDTH + 2,
                                  (float)(row * STONE_HEIGHT + 2), STONE_WIDTH - 4,
                                  STONE_HEIGHT - 4};
            ce_draw_rectangle(pass, area,
                              &(ce_shape_style){.color = {grey, grey, grey, 255}, .radius = 6});
            ce_draw_rectangle(pass, area,
                              &(ce_shape_style){.color = {0, 0, 0, 40}, .stroke = 3, .radius = 6});
        }
    }
    return ce_paint_end(pass);
}

void hall_draw_floor(ce_pass *pass, ce_texture paving, ce_rect area) {
    ce_sprite floor = ce_sprite_at(paving, (ce_vec2){floorf(area.x), floorf(area.y)});
    floor.origin = (ce_vec2){0, 0};
    floor.source = (ce_region){(int)floor.position.x, (int)floor.position.y,
                               (int)fminf(area.width + 2, 8000), (int)fminf(area.height + 2, 8000)};
    ce_draw_sprite(pass, &floor);
}

void hall_draw_pillars(ce_pass *pass) {
    for (size_t i = 0; i < CE_COUNT_OF(pillars); i++) {
        ce_draw_circle(pass, pillars[i], PILLAR_RADIUS + 6,
                       &(ce_shape_style){.color = ce_color_hex(0x6b6270)});
        ce_draw_circle(pass, pillars[i], PILLAR_RADIUS,
                       &(ce_shape_style){.color = ce_color_hex(0xd8cfc4)});
        ce_draw_circle(pass, pillars[i], PILLAR_RADIUS - 8,
                       &(ce_shape_style){.color = ce_color_hex(0x9d948c), .stroke = 3});
    }
}

/* A shadow starts at the pillar's far side, so its top stays lit. */
void hall_draw_shadows(ce_pass *pass, ce_vec2 lamp) {
    enum {
        ARC = 9
    };
    for (size_t i = 0; i < CE_COUNT_OF(pillars); i++) {
        const ce_vec2 away = ce_vec2_subtract(pillars[i], lamp);
        const float distance = ce_vec2_length(away);
        if (distance <= PILLAR_RADIUS) continue;
        const float reach = acosf(-PILLAR_RADIUS / distance);
        ce_vec2 outline[ARC + 3];
        for (int j = 0; j < ARC; j++) {
            const ce_vec2 spoke = ce_vec2_rotate(away, reach * (2 * (float)j / (ARC - 1) - 1));
            outline[j] = ce_vec2_add(pillars[i], ce_vec2_scale(spoke, PILLAR_RADIUS / distance));
        }
        for (int j = 0; j < 3; j++) {
            const ce_vec2 start = outline[(2 - j) * (ARC - 1) / 2];
            outline[ARC + j] = ce_vec2_add(
                start, ce_vec2_scale(ce_vec2_normalize(ce_vec2_subtract(start, lamp)), 2000));
        }
        ce_draw_polygon(pass, outline, CE_COUNT_OF(outline),
                        &(ce_shape_style){.color = {0, 0, 0, 255}});
    }
}
