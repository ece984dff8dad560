#include "hud.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MIDDLE (VIEW_WIDTH / 2.0f)

ce_label hud_time(unsigned milliseconds) {
    ce_label time;
    snprintf(time.text, sizeof time.text, "%u:%02u.%02u", milliseconds / 60000,
             milliseconds / 1000 % 60, milliseconds / 10 % 100);
    return time;
}

static ce_text_style style_of(const struct game *game, float size) {
    ce_text_style style = ce_text_style_default();
    style.size = size;
    style.font = game_font(game);
    style.language = ce_translations_get_language(game->words);
    style.color = ce_color_hex(0xffe9c0);
    style.origin = (ce_vec2){0.5f, 0.5f};
    style.outline = 0.9f;
    style.outline_color = ce_color_hex(0x1a1226);
    return style;
}

static void draw_title(const struct game *game, ce_pass *pass, float y) {
    ce_text_style style = style_of(game, 40);
    style.color = ce_color_hex(0xffcf70);
    style.outline = 1.6f;
    style.shadow_offset = (ce_vec2){0, 2};
    ce_draw_text(pass, say(game, "Lantern"), (ce_vec2){MIDDLE, y}, &style);
}

static void draw_loading(const struct game *game, ce_pass *pass) {
    draw_title(game, pass, 90);
    ce_rect bar = {MIDDLE - 60, 130, 120, 4};
    ce_draw_rectangle(pass, bar, &(ce_shape_style){ce_color_hex(0x302a58), .radius = 2});
    bar.width *= ce_assets_get_progress(game->media.assets).fraction;
    ce_draw_rectangle(pass, bar, &(ce_shape_style){ce_color_hex(0xffcf70), .radius = 2});
}

static void draw_hint(const struct game *game, ce_pass *pass, const char *hint) {
    static const char *const hints[][2] = {
        {"jump", "{control} jumps. Hold it to go higher."},
        {"dash", "Too far? Jump, then dash with {control}."},
        {"stomp", "Land on beetles. Lamps keep your place."},
        {"crate", "A crate makes a good step."},
        {"rubble", "A dash with {control} breaks cracked stone."},
        {"wisp", "Blue flames lift you, and give your dash back."}};
    for (size_t i = 0; i < CE_COUNT_OF(hints); i++) {
        if (strcmp(hint, hints[i][0]) != 0) continue;
        const ce_label control = i == 0 ? game->jump_label : game->dash_label;
        const ce_text_style style = style_of(game, 9);
        ce_draw_text(pass, CE_TRANSLATE(game->words, hints[i][1], {"control", control.text}),
                     (ce_vec2){MIDDLE, VIEW_HEIGHT - 18}, &style);
    }
}

static void draw_score(const struct game *game, ce_pass *pass) {
    const struct level *level = game->level;
    const ce_sprite firefly =
        ce_asset_clip_sprite(game->media.assets, game->media.things, "firefly", (ce_clip_cursor){0},
                             (ce_vec2){13, 18}, 0);
    ce_draw_sprite(pass, &firefly);
    char count[32];
    snprintf(count, sizeof count, "%d / %d", level->fireflies, level->firefly_count);
    ce_text_style style = style_of(game, 9);
    style.origin.x = 0;
    ce_draw_text(pass, count, (ce_vec2){21, 12}, &style);
    style.origin.x = 1;
    ce_draw_text(pass, hud_time(game_milliseconds(game)).text, (ce_vec2){VIEW_WIDTH - 9, 12},
                 &style);
    if (level->hint) draw_hint(game, pass, level->hint);

    if (game->seconds_in_level >= 3) return;
    style = style_of(game, 18);
    style.color.a = (uint8_t)(255 * fminf(1, 3 - game->seconds_in_level));
    ce_draw_text(pass, level_name(game, game->level_number), (ce_vec2){MIDDLE, 52}, &style);
}

void hud_draw(const struct game *game, ce_frame_writer *frame) {
    ce_camera camera = ce_camera_screen();
    camera.resolution = (ce_vec2){VIEW_WIDTH, VIEW_HEIGHT};
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){"hud", &camera});
    if (game->screen == SCREEN_LOADING) draw_loading(game, pass);
    if (game->screen == SCREEN_TITLE) draw_title(game, pass, 52);
    if (game->level && game->screen == SCREEN_PLAY) draw_score(game, pass);
}
