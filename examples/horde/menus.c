/* The title, the HUD, the level-up cards, the pause menu and the ending. */
#include "game.h"

ce_result menus_create(struct game *game) {
    ce_ui_theme theme = ce_ui_theme_pixel();
    theme.resolution = (ce_vec2){640, 360};
    theme.font = game->font;
    theme.text_size = 11;
    theme.title_size = 22;
    theme.control_height = 22;
    theme.padding = 10;
    theme.animation_seconds = 0.15f;
    theme.accent = ce_color_hex(0xffc850);
    theme.text = ce_color_hex(0xf8f2de);
    theme.scrim = (ce_color){12, 8, 32, 70};
    const ce_texture skins = game->skins;
    theme.panel_skin = (ce_ui_skin){skins, {5, 5, 5, 5}, .source = {0, 0, 16, 16}};
    theme.button_skin = (ce_ui_skin){
        skins, {4, 4, 4, 4}, .source = {16, 0, 16, 16}, .focused.source = {32, 0, 16, 16}};
    theme.well_skin = (ce_ui_skin){skins, {2, 2, 2, 2}, .source = {48, 0, 16, 16}};
    theme.fill_skin = (ce_ui_skin){skins, {2, 2, 2, 2}, .source = {64, 0, 16, 16}, .tinted = true};
    const ce_target_desc minimap = {"minimap", 320, 240, .filter = CE_FILTER_LINEAR};
    CE_TRY(ce_canvas_create(game->context, &minimap, &game->minimap));
    CE_TRY(ce_ui_create(game->context, &game->ui));
    return ce_ui_set_theme(game->ui, &theme);
}

static void title(struct game *game, ce_ui *ui) {
    ce_ui_begin_panel(ui, "title",
                      &(ce_ui_panel_desc){.bare = true, .width = 260, .align = CE_UI_ALIGN_CENTER});
    ce_ui_image(ui, &(ce_ui_picture){.texture = game->title});
    ce_ui_heading(ui, "Hold the abbey until dawn");
    /* A tuning file that has never loaded says why here, and can be mended while the game runs. */
    if (!game->tuning) ce_ui_text(ui, ce_asset_get_info(game->assets, game->tuning_file).message);
    ce_ui_begin_box(ui, &(ce_ui_box){.width = 110, .height = 170, .justify = CE_UI_ALIGN_END});
    for (int two = 0; game->tuning && two < 2; two++) {
        if (!ce_ui_button(ui, two ? "Two players" : "One player")) continue;
        game->two_players = two;
        game_fade_to(game, PLAY);
    }
    if (game->tuning) game->quits |= ce_ui_button(ui, "Quit"); /* Alone, it would take the focus. */
    ce_ui_end(ui);
    ce_ui_text(ui, ce_ui_markup(ui, "[action=move1] Move    [action=dash1] Dash", NULL));
    ce_ui_end(ui);
}

static void hud(struct game *game, ce_ui *ui) {
    const struct night *night = &game->night;
    const int left = (int)ceilf(fmaxf(0, tuned(game->tuning, "night_seconds") - night->seconds));
    ce_ui_begin_hud(ui, "score", CE_UI_TOP_START);
    ce_ui_textf(ui, "Horde %zu\nSlain %d", night->enemy_count, night->kills);
    ce_ui_end(ui);
    ce_ui_begin_hud(ui, "clock", CE_UI_TOP);
    ce_ui_textf(ui, "Dawn in %d:%02d", left / 60, left % 60);
    ce_ui_progress(ui, NULL, fminf(heroes_progress(game), 1),
                   &(ce_ui_box){160, 6, .color = ce_color_hex(0x4ae0a0)});
    ce_ui_end(ui);
    ce_ui_begin_hud(ui, "minimap", CE_UI_TOP_END);
    ce_ui_image(ui, &(ce_ui_picture){.texture = game->minimap, .scale = 0.25f});
    ce_ui_end(ui);
}

static void cards(struct game *game, ce_ui *ui) {
    ce_ui_begin_panel(ui, "cards", &(ce_ui_panel_desc){"Choose a power", 390});
    ce_ui_begin_row(ui);
    for (int i = 0; i < game->night.card_count; i++) {
        int *rank = &game->night.ranks[game->night.cards[i]];
        const ce_data *power = tuned_power(game, game->night.cards[i]);
        const char *name = ce_data_get_name(power);
        const ce_sprite icon = ce_asset_clip_sprite(game->assets, game->sprites, name,
                                                    (ce_clip_cursor){0}, (ce_vec2){0}, 0);
        if (ce_ui_begin_card(ui, name, &(ce_ui_box){.padding = 8})) {
            ++*rank;
            game->screen = PLAY;
            game_slow_down(game, 0.3f, 0.6);
        }
        ce_ui_image(ui, &(ce_ui_picture){icon.sheet, 0, icon.texture, icon.source, 2});
        ce_ui_heading(ui, ce_data_get_text(power, "title", name));
        ce_ui_text(ui, ce_data_get_text(power, "about", ""));
        ce_ui_progress(ui, NULL, *rank / fmaxf(1, tuned(power, "ranks")), &(ce_ui_box){60, 6});
        ce_ui_end(ui);
    }
}

ce_result menus_describe(void *self, ce_ui *ui) {
    struct game *game = self;
    const bool fades = ce_tween_is_running(game->tweens, game->fade);
    if (game->screen == TITLE && !fades) title(game, ui);
    if (game->screen != TITLE && !fades) hud(game, ui);
    if (game->screen == CARDS && !fades) cards(game, ui);
    const bool is_over = game->screen == WON || game->screen == LOST;
    const bool lingers = ce_tween_is_running(game->tweens, game->slow_motion);
    if (fades || (is_over ? lingers : game->screen != PAUSE)) return CE_OK;

    const char *name = !is_over ? "Paused" : game->screen == WON ? "The sun is up!" : "Overrun";
    ce_ui_begin_panel(ui, name,
                      &(ce_ui_panel_desc){name, 210, {0, is_over * 0.8f}, .no_scrim = true});
    ce_ui_textf(ui, "%d slain in %d seconds", game->night.kills, (int)game->night.seconds);
    if (!is_over && (ce_ui_button(ui, "Resume") || ce_ui_back(ui))) game->screen = PLAY;
    if (ce_ui_button(ui, "Start again")) game_fade_to(game, PLAY);
    if (ce_ui_button(ui, "Back to the title")) game_fade_to(game, TITLE);
    return CE_OK;
}
