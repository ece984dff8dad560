#include "player.h"

#include <string.h>

struct game game;
ce_test test;

/* Most of a small game's cost is in its frames, so only a full horde prepares every one. */
static ce_result draw_some_frames(void *self, ce_frame_writer *frame) {
    static unsigned count;
    return game.starts_full || count++ % 16 == 0 ? picture_draw(self, frame) : CE_OK;
}

void player_begin(ce_app_desc app, const char *tuning_path) {
    app.context.backend = CE_BACKEND_NULL;
    app.context.asset_folder = HORDE_ASSETS;
    app.context.width = 1280;
    app.context.height = 720;
    app.runtime.timing.mode = CE_TIMING_FIXED;
    game.tuning_path = tuning_path;
    static ce_game_vtable hooks;
    hooks = game_hooks;
    hooks.prepare_render_frame = draw_some_frames;
    /* A test records only where its command line says. */
    char *words[] = {"horde", "--record", (char *)app.context.record_path, NULL};
    assert_ok(ce_test_begin(&test, words[2] ? 3 : 1, words, &app, &hooks, &game));
    step(30);
}

void player_end(void) {
    assert_int_equal(ce_test_end(&test), 0);
    memset(&game, 0, sizeof game);
    test = (ce_test){0};
}

void step(int updates) {
    assert_ok(ce_test_step(&test, updates));
}

void tap(ce_control control) {
    assert_ok(ce_test_tap(&test, control));
    step(1);
}

void choose(int button) {
    for (int i = 0; i < button; i++) tap(CE_KEY_DOWN);
    tap(CE_KEY_ENTER);
    while (ce_tween_is_running(game.tweens, game.fade)) step(1);
}

/* How much it would like to stand there: far from enemies, and near pickups. */
static float appeal_of(ce_vec2 place) {
    size_t near[12];
    float appeal = 0, nearest_pickup = 260;
    for (size_t i = ce_spatial_find_nearest(game.grid, place, 70, near, 12); i-- > 0;) {
        const ce_agent *agent = &game.night.enemies[near[i]].agent;
        const float gap = fmaxf(4, ce_vec2_distance(place, agent->position) - agent->radius);
        appeal -= 1500 * agent->radius / (gap * gap);
    }
    for (size_t i = 0; i < game.night.pickup_count; i++)
        nearest_pickup =
            fminf(nearest_pickup, ce_vec2_distance(place, game.night.pickups[i].position));
    return appeal - nearest_pickup;
}

static void steer(const struct hero *hero) {
    const float here = appeal_of(hero->position);
    float best = here;
    ce_vec2 stick = {0, 0};
    for (int i = 0; i < 12; i++) {
        const ce_vec2 way = ce_vec2_from_angle(i * CE_PI / 6);
        const float appeal =
            appeal_of(ce_nav_move(game.nav, hero->position, 5, ce_vec2_scale(way, 14)));
        if (appeal <= best) continue;
        best = appeal;
        stick = way;
    }
    assert_ok(ce_test_move_axis(&test, CE_AXIS_LEFT_STICK, stick));
    if (here < -600) assert_ok(ce_test_tap(&test, CE_PAD_SOUTH));
}

void play_a_moment(void) {
    for (test.pad = 0; test.pad < game.night.hero_count; test.pad++)
        steer(&game.night.heroes[test.pad]);
    test.pad = 0;
    step(6);
}

void pick_a_card(bool is_blind) {
    static const int worth[POWER_COUNT] = {
        [BOLTS] = 12, [RATE] = 11,  [DAMAGE] = 10, [PIERCE] = 11, [NOVA] = 8,
        [WISPS] = 7,  [MAGNET] = 8, [HEALTH] = 5,  [SPEED] = 3};
    const struct night *night = &game.night;
    int best = 0, best_worth = -100;
    for (int i = 0; i < night->card_count && !is_blind; i++) {
        const int its_worth = worth[night->cards[i]] - night->ranks[night->cards[i]];
        if (its_worth <= best_worth) continue;
        best_worth = its_worth;
        best = i;
    }
    const int card = night->cards[best], rank = night->ranks[card];
    for (test.pad = night->hero_count; test.pad > 0;) {
        test.pad--;
        assert_ok(ce_test_move_axis(&test, CE_AXIS_LEFT_STICK, (ce_vec2){0, 0}));
    }
    step(20);
    for (int i = 0; i < best; i++) tap(CE_PAD_RIGHT);
    tap(CE_PAD_SOUTH);
    assert_int_equal(night->ranks[card], rank + 1);
}

static void mix(uint64_t *hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001B3);
}

uint64_t hash_night(void) {
    const struct night *night = &game.night;
    uint64_t hash = game.random.state;
    for (size_t i = 0; i < night->enemy_count; i++) {
        mix(&hash, &night->enemies[i].agent.position, sizeof(ce_vec2));
        mix(&hash, &night->enemies[i].health, sizeof(float));
    }
    for (size_t i = 0; i < night->hero_count; i++) {
        mix(&hash, &night->heroes[i].position, sizeof(ce_vec2));
        mix(&hash, &night->heroes[i].wounds, sizeof(float));
    }
    mix(&hash, night->bolts, night->bolt_count * sizeof *night->bolts);
    mix(&hash, night->pickups, night->pickup_count * sizeof *night->pickups);
    mix(&hash, night->ranks, sizeof night->ranks);
    return hash;
}
