#include "screens.h"

#include "words.h"

#include <stdio.h>

static const char *name_control(void *self, ce_control control) {
    if (control < CE_PAD_LEFT_STICK_LEFT || control > CE_PAD_LEFT_STICK_DOWN) return NULL;
    return languages[((const game *)self)->language].stick[control - CE_PAD_LEFT_STICK_LEFT];
}

ce_result screens_set_theme(game *g) {
    const words *say = &languages[g->language];
    ce_ui_theme theme = ce_ui_theme_default();
    theme.language = say->tag;
    theme.right_to_left = say->right_to_left;
    theme.name_control = name_control;
    theme.self = g;
    if (say->key_prompt) {
        theme.key_prompt = say->key_prompt;
        theme.pad_prompt = say->pad_prompt;
        theme.pad_keys = say->pad_keys;
    }
    return ce_ui_set_theme(g->ui, &theme);
}

static void open_options(game *g) {
    g->before_options = g->screen;
    g->screen = SCREEN_OPTIONS;
}

static void title_screen(game *g, ce_ui *ui, const words *say) {
    ce_ui_begin_panel(ui, "title",
                      &(ce_ui_panel_desc){.width = 300, .shift = {0, 0.45f}, .bare = true});
    if (ce_ui_button(ui, say->play)) g->screen = SCREEN_NAME;
    if (ce_ui_button(ui, say->options)) open_options(g);
    if (ce_ui_button(ui, say->quit) || ce_ui_back(ui)) g->asks_to_quit = true;
    ce_ui_end(ui);
    if (!g->asks_to_quit) return;

    const char *answers[] = {say->cancel, say->quit};
    const int answer = ce_ui_dialog(ui, say->quit, say->quit_question, answers, 2);
    if (answer >= 0) g->asks_to_quit = false;
    if (answer == 1) g->quits = true;
}

static void name_screen(game *g, ce_ui *ui, const words *say) {
    ce_ui_begin_panel(ui, "name", &(ce_ui_panel_desc){.title = say->who, .width = 400});
    ce_ui_heading(ui, say->name);
    const ce_ui_field_desc field = {.placeholder = say->name_hint, .max_length = 24};
    bool starts =
        ce_ui_text_field(ui, NULL, g->name, sizeof g->name, &field) == CE_UI_EDIT_SUBMITTED;
    ce_ui_heading(ui, say->color);
    ce_ui_list(ui, 4, &g->color, say->colors, COLOR_COUNT);
    ce_ui_space(ui);
    ce_ui_begin_row(ui);
    if (ce_ui_button(ui, say->back) || ce_ui_back(ui)) g->screen = SCREEN_TITLE;
    ce_ui_set_enabled(ui, g->name[0] != 0);
    starts |= ce_ui_button(ui, say->start);
    ce_ui_end(ui);
    ce_ui_end(ui);
    if (starts && g->name[0]) g->screen = SCREEN_PLAY;
}

/* Returns whether a binding has changed. */
static bool binding_rows(const game *g, ce_ui *ui, const words *say) {
    static const ce_direction directions[] = {CE_DIRECTION_UP, CE_DIRECTION_LEFT, CE_DIRECTION_DOWN,
                                              CE_DIRECTION_RIGHT};
    bool changed = false;
    for (size_t i = 0; i < CE_COUNT_OF(directions); i++) {
        const ce_ui_binding_desc row = {.action = g->move, .direction = directions[i]};
        changed |= ce_ui_binding(ui, say->directions[i], &row);
    }
    changed |= ce_ui_binding(ui, say->dash, &(ce_ui_binding_desc){.action = g->dash});
    return changed;
}

static ce_result options_screen(game *g, ce_ui *ui, const words *say) {
    const char *names[LANGUAGE_COUNT];
    for (int i = 0; i < LANGUAGE_COUNT; i++) names[i] = languages[i].own_name;
    ce_ui_begin_panel(ui, "options", &(ce_ui_panel_desc){.title = say->options, .width = 540});
    if (ce_ui_choice(ui, say->language, &g->language, names, LANGUAGE_COUNT))
        CE_TRY(screens_set_theme(g));
    ce_ui_slider(ui, say->glow, &g->glow, NULL);
    if (ce_ui_toggle(ui, say->fullscreen, &g->fullscreen))
        CE_TRY(ce_window_set_fullscreen(g->context, g->fullscreen));
    ce_ui_heading(ui, say->controls);
    bool changed = binding_rows(g, ui, say);
    ce_ui_space(ui);
    ce_ui_begin_row(ui);
    if (ce_ui_button(ui, say->back) || ce_ui_back(ui)) g->screen = g->before_options;
    if (ce_ui_button(ui, say->reset)) {
        CE_TRY(ce_bindings_reset(g->context));
        changed = true;
    }
    ce_ui_end(ui);
    ce_ui_end(ui);
    /* A full disk is no reason to end the game. */
    if (changed && g->keeps_bindings &&
        ce_bindings_save(g->context, g->bindings_path.text) != CE_OK)
        fprintf(stderr, "%s\n", ce_error_message());
    return CE_OK;
}

static void pause_screen(game *g, ce_ui *ui, const words *say) {
    ce_ui_begin_panel(ui, "pause", &(ce_ui_panel_desc){.title = say->paused});
    if (ce_ui_button(ui, say->resume) || ce_ui_back(ui) || ce_ui_pressed(ui, CE_PAD_START))
        g->screen = SCREEN_PLAY;
    if (ce_ui_button(ui, say->options)) open_options(g);
    if (ce_ui_button(ui, say->to_title)) g->screen = SCREEN_TITLE;
    ce_ui_end(ui);
}

ce_result screens_describe(void *self, ce_ui *ui) {
    game *g = self;
    const words *say = &languages[g->language];
    if (g->screen == SCREEN_TITLE) title_screen(g, ui, say);
    if (g->screen == SCREEN_NAME) name_screen(g, ui, say);
    if (g->screen == SCREEN_PAUSE) pause_screen(g, ui, say);
    return g->screen == SCREEN_OPTIONS ? options_screen(g, ui, say) : CE_OK;
}
