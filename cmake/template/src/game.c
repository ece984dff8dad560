/* A fox gathers stars. Cadence runs the loop, and calls the three hooks at the end of this file. */
#include "game.h"

/* The size of the world, whatever the size of the window. y points down. */
#define WIDTH 640.0f
#define HEIGHT 360.0f
#define MARGIN 40.0f
#define SPEED 240.0f /* In units a second. */

static ce_result load(void *self, ce_context *context) {
    game *g = self;
    CE_TRY(ce_texture_load(context, "hero.png", NULL, &g->hero_texture));
    CE_TRY(ce_font_built_in(context, CE_FONT_PIXEL, NULL, &g->font));

    const ce_action_desc move = {
        .name = "move",
        .kind = CE_ACTION_VECTOR,
        .bindings = {CE_BINDINGS_ARROWS, CE_BINDINGS_WASD, CE_BINDINGS_LEFT_STICK},
    };
    const ce_action_desc quit = {.name = "quit", .keys = {CE_KEY_ESCAPE}};
    CE_TRY(ce_action_create(context, &move, &g->move));
    CE_TRY(ce_action_create(context, &quit, &g->quit));
    CE_TRY(ce_touch_add_stick(context, &(ce_touch_stick_desc){.action = g->move}));

    /* With the context's seed, tests and replays get the same numbers every time. */
    g->random = (ce_random){ce_context_get_seed(context)};
    g->hero = g->previous_hero = (ce_vec2){WIDTH / 2, HEIGHT / 2};
    g->star = (ce_vec2){WIDTH * 0.75f, HEIGHT / 2};
    return CE_OK;
}

static void place_star(game *g) {
    do {
        g->star.x = ce_random_between(&g->random, MARGIN, WIDTH - MARGIN);
        g->star.y = ce_random_between(&g->random, MARGIN, HEIGHT - MARGIN);
    } while (ce_vec2_distance(g->star, g->hero) < 120);
    g->star_age = 0;
}

/* Runs 60 times a second, and has all of the game's rules. */
static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    if (ce_action_pressed(tick->input, g->quit)) ce_tick_stop(tick);

    const ce_vec2 direction = ce_action_vector(tick->input, g->move);
    const ce_vec2 step = ce_vec2_scale(direction, SPEED * tick->delta_seconds);
    g->previous_hero = g->hero;
    g->hero.x = ce_clamp(g->hero.x + step.x, MARGIN, WIDTH - MARGIN);
    g->hero.y = ce_clamp(g->hero.y + step.y, MARGIN, HEIGHT - MARGIN);
    if (direction.x != 0) g->faces_left = direction.x < 0;

    g->star_age += tick->delta_seconds;
    if (ce_circle_overlaps(g->hero, 24, g->star, 14)) {
        g->score++;
        place_star(g);
    }
    return CE_OK;
}

/* It pops up, and then turns slowly. */
static void draw_star(const game *g, ce_pass *pass) {
    const float size = ce_clamp(0.2f + g->star_age * 5, 0, 1);
    ce_vec2 points[10];
    for (int i = 0; i < 10; i++) {
        const ce_vec2 spoke = ce_vec2_from_angle(g->star_age + (float)i * CE_PI / 5);
        points[i] = ce_vec2_add(g->star, ce_vec2_scale(spoke, size * (i % 2 ? 8.0f : 18.0f)));
    }
    ce_draw_polygon(pass, points, 10, &(ce_shape_style){.color = ce_color_hex(0xffd75e)});
}

/* Describes the picture, from back to front. It changes nothing, because it may be skipped. */
static ce_result draw(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_camera camera = ce_camera_at((ce_vec2){WIDTH / 2, HEIGHT / 2});
    camera.resolution = (ce_vec2){WIDTH, HEIGHT};
    const ce_pass_desc world = {
        .label = "world", .camera = &camera, .clear = true, .clear_color = ce_color_hex(0x1d2147)};
    ce_pass *pass = ce_frame_begin_pass(frame, &world);

    ce_draw_rectangle(pass, (ce_rect){8, 8, WIDTH - 16, HEIGHT - 16},
                      &(ce_shape_style){.color = ce_color_hex(0x35684f), .radius = 16});
    draw_star(g, pass);

    ce_sprite hero = ce_sprite_at(g->hero_texture, g->hero);
    hero.scale = (ce_vec2){0.5f, 0.5f};
    hero.flip_x = g->faces_left;
    ce_sprite_moved_from(&hero, g->previous_hero); /* So that it is smooth at any refresh rate. */
    ce_draw_sprite(pass, &hero);

    ce_text_style style = ce_text_style_default();
    style.font = g->font;
    style.size = 2 * CE_PIXEL_FONT_SIZE;
    ce_draw_textf(pass, (ce_vec2){24, 16}, &style, "Stars: %d", g->score);
    if (g->score == 0) ce_draw_text(pass, "Move with the arrow keys", (ce_vec2){24, 316}, &style);
    return CE_OK;
}

const ce_app_desc game_app = {
    .context = {.title = "My Game", .width = 1280, .height = 720},
    .runtime = {.timing = {.mode = CE_TIMING_FIXED}},
};

const ce_game_vtable game_hooks = {
    .init_simulation = load,
    .update = update,
    .prepare_render_frame = draw,
};
