/* The smallest game: a picture that the right arrow moves, and a line of text. */
#include <ce/ce.h>

typedef struct game {
    ce_texture hero;
    ce_vec2 position;
} game;

static ce_result load(void *self, ce_context *context) {
    game *g = self;
    return ce_texture_load(context, "hero.png", NULL, &g->hero);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    if (ce_key_held(tick->input, CE_KEY_RIGHT)) g->position.x += 160 * tick->delta_seconds;
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_sprite hero = ce_sprite_at(g->hero, g->position);
    ce_draw_sprite(pass, &hero);
    ce_draw_text(pass, "Hello, עולם", (ce_vec2){24, 24}, NULL);
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_simulation = load, .update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, NULL, &hooks, &(game){.position = {72, 120}});
}
