/* A firefly to steer, and the menus around it: title, name entry, options and pause. */
#include "screens.h"
#include "words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *first_language = "en", *first_screen = "title";

/* What the flags choose, a byte each. */
enum {
    CHOSEN_LANGUAGE,
    CHOSEN_SCREEN,
    CHOSEN_KEEPING,
    CHOICE_COUNT
};

static ce_result read_flags(void *self, ce_context *context, ce_bytes *chosen) {
    static const char *const screens[] = {"title", "name", "options", "pause", "play"};
    const ce_allocator *allocator = ce_context_get_allocator(context);
    *chosen = (ce_bytes){ce_allocate(allocator, CHOICE_COUNT + 1), CHOICE_COUNT, *allocator};
    uint8_t *choices = chosen->data;
    if (!choices) return CE_ERROR_MEMORY;
    while (strcmp(first_language, languages[choices[CHOSEN_LANGUAGE]].tag) != 0) {
        if (++choices[CHOSEN_LANGUAGE] == LANGUAGE_COUNT)
            return ce_fail(CE_ERROR_USAGE, "--language is en, ar or ja, not '%s'", first_language);
    }
    while (strcmp(first_screen, screens[choices[CHOSEN_SCREEN]]) != 0) {
        if (choices[CHOSEN_SCREEN]++ == SCREEN_PLAY)
            return ce_fail(CE_ERROR_USAGE,
                           "--screen is title, name, options, pause or play, not '%s'",
                           first_screen);
    }
    choices[CHOSEN_KEEPING] = ((const game *)self)->bindings_path.text[0] != 0;
    return CE_OK;
}

/* Flags come from outside, so they are recorded, and a replay needs nothing but its file. */
static ce_result apply_flags(game *g) {
    ce_bytes chosen;
    CE_TRY(ce_replay_read(g->context, "flags", read_flags, g, &chosen));
    if (chosen.size == CHOICE_COUNT) {
        g->language = chosen.data[CHOSEN_LANGUAGE] % LANGUAGE_COUNT;
        g->screen = (screen)(chosen.data[CHOSEN_SCREEN] % (SCREEN_PLAY + 1));
        g->keeps_bindings = chosen.data[CHOSEN_KEEPING];
    }
    ce_bytes_free(&chosen);
    return CE_OK;
}

static ce_result start(void *self, ce_context *context) {
    game *g = self;
    g->context = context;
    CE_TRY(apply_flags(g));
    const ce_action_desc move = {.name = "move",
                                 .kind = CE_ACTION_VECTOR,
                                 .bindings = {CE_BINDINGS_WASD, CE_BINDINGS_LEFT_STICK}};
    const ce_action_desc dash = {.name = "dash", .keys = {CE_KEY_SPACE}, .pad = {CE_PAD_SOUTH}};
    const ce_action_desc pause = {.name = "pause", .keys = {CE_KEY_ESCAPE}, .pad = {CE_PAD_START}};
    CE_TRY(ce_action_create(context, &move, &g->move));
    CE_TRY(ce_action_create(context, &dash, &g->dash));
    CE_TRY(ce_action_create(context, &pause, &g->pause));
    if (g->keeps_bindings && ce_bindings_load(context, g->bindings_path.text) != CE_OK)
        fprintf(stderr, "%s\n", ce_error_message());
    CE_TRY(ce_ui_create(context, &g->ui));
    return screens_set_theme(g);
}

static ce_result finish(void *self, ce_context *context) {
    (void)context;
    ce_ui_destroy(((game *)self)->ui);
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    if (g->screen == SCREEN_PLAY && ce_action_pressed(tick->input, g->pause))
        g->screen = SCREEN_PAUSE;
    CE_TRY(ce_ui_update(g->ui, tick, screens_describe, g));
    ce_tick_hash(tick, &g->screen, sizeof g->screen);
    ce_tick_hash(tick, &g->position, sizeof g->position);
    ce_tick_hash(tick, g->name, strlen(g->name));
    if (g->quits) ce_tick_stop(tick);
    if (g->screen != SCREEN_PAUSE) g->seconds += tick->delta_seconds;
    if (g->screen != SCREEN_PLAY) return CE_OK;

    const float speed = ce_action_held(tick->input, g->dash) ? 520 : 220;
    const ce_vec2 step =
        ce_vec2_scale(ce_action_vector(tick->input, g->move), speed * tick->delta_seconds);
    g->position.x = fminf(fmaxf(g->position.x + step.x, -460), 460);
    g->position.y = fminf(fmaxf(g->position.y + step.y, -250), 250);
    return CE_OK;
}

static void draw_light(ce_pass *pass, ce_vec2 centre, float radius, ce_color color, float glow) {
    ce_shape_style halo = {.color = color, .blend = CE_BLEND_ADD};
    halo.color.a = (uint8_t)(glow * 14);
    for (int ring = 1; ring <= 8; ring++)
        ce_draw_circle(pass, centre, radius * (1 + 0.5f * (float)ring), &halo);
    ce_draw_circle(pass, centre, radius, &(ce_shape_style){.color = color});
}

static void draw_meadow(const game *g, ce_pass *pass) {
    for (int hill = 0; hill < 4; hill++) {
        const ce_vec2 centre = {(float)(hill * 7 % 4) * 330 - 520, 880 + (float)hill * 26};
        const ce_shape_style green = {.color = ce_color_hex(0x17323F - 0x020505u * (uint32_t)hill)};
        ce_draw_circle(pass, centre, 760, &green);
    }
    for (int i = 1; i <= 36; i++) {
        const double drift = g->seconds * 0.4 + i;
        const ce_vec2 place = {(float)(i * 367 % 960 - 480 + 18 * sin(drift)),
                               (float)(i * i * 53 % 500 - 250 + 12 * cos(drift * 1.3))};
        draw_light(pass, place, 1.6f, ce_color_hex(0xD8E88A), g->glow);
    }
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    static const uint32_t colors[COLOR_COUNT] = {0xFFD866, 0x8CF09A, 0x7CC4FF, 0xFF9CCB,
                                                 0xFFA052, 0xBE9CFF, 0xFFFFFF};
    const game *g = self;
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.resolution = (ce_vec2){960, 540};
    camera.fit = CE_FIT_EXPAND;
    ce_pass *pass = ce_frame_begin_pass(
        frame,
        &(ce_pass_desc){.camera = &camera, .clear = true, .clear_color = ce_color_hex(0x171C38)});
    draw_meadow(g, pass);

    ce_text_style style = ce_text_style_default();
    style.language = languages[g->language].tag;
    style.origin = (ce_vec2){0.5f, 0.5f};
    if (g->screen == SCREEN_TITLE) {
        style.size = 76;
        ce_draw_text(pass, languages[g->language].title, (ce_vec2){0, -90}, &style);
    } else {
        draw_light(pass, g->position, 9, ce_color_hex(colors[g->color]), g->glow);
        ce_draw_text(pass, g->name, ce_vec2_add(g->position, (ce_vec2){0, -34}), &style);
    }
    return ce_ui_draw(g->ui, frame);
}

int main(int argc, char **argv) {
    static game g = {.glow = 0.7f};
    static const ce_flag flags[] = {
        {.name = "--language", .help = "en, ar or ja", .text = &first_language},
        {.name = "--screen", .help = "title, name, options, pause or play", .text = &first_screen},
        {.name = "--bindings",
         .help = "the file that keeps the controls",
         .path = &g.bindings_path},
    };
    static const ce_app_desc app = {
        .context.title = "Menus", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    static const ce_game_vtable hooks = {.init_simulation = start,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = finish};
    return ce_main(argc, argv, &app, &hooks, &g);
}
