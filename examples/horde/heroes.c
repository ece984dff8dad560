/* The players: their controls, wounds, pickups and levels. */
#include "game.h"

ce_result heroes_create_controls(ce_context *context, struct game *game) {
    const ce_action_desc moves[] = {{"move1",
                                     .kind = CE_ACTION_VECTOR,
                                     {CE_BINDINGS_WASD, CE_BINDINGS_LEFT_STICK, CE_BINDINGS_DPAD},
                                     .player = 1},
                                    {"move2",
                                     .kind = CE_ACTION_VECTOR,
                                     {CE_BINDINGS_ARROWS, CE_BINDINGS_LEFT_STICK, CE_BINDINGS_DPAD},
                                     .player = 2}};
    const ce_action_desc dashes[] = {{"dash1", {CE_KEY_SPACE}, .pad = {CE_PAD_SOUTH}, .player = 1},
                                     {"dash2", {CE_KEY_ENTER}, .pad = {CE_PAD_SOUTH}, .player = 2}};
    const ce_action_desc pause = {"pause", {CE_KEY_ESCAPE}, .pad = {CE_PAD_START}};
    for (int i = 0; i < 2; i++) {
        CE_TRY(ce_action_create(context, &moves[i], &game->move[i]));
        CE_TRY(ce_action_create(context, &dashes[i], &game->dash[i]));
    }
    CE_TRY(ce_action_create(context, &pause, &game->pause));
    CE_TRY(ce_touch_add_stick(context, &(ce_touch_stick_desc){game->move[0]}));
    CE_TRY(ce_touch_add_button(context, &(ce_touch_button_desc){game->dash[0], "Dash"}));
    const ce_touch_button_desc button = {game->pause, "Pause", CE_TOUCH_ICON_PAUSE, 0, {-32}, 22};
    return ce_touch_add_button(context, &button);
}

static void move(struct game *game, struct hero *hero, int player, const ce_tick *tick) {
    const int other = game->night.hero_count == 1 ? 1 : player; /* Alone, both controls work. */
    ce_vec2 way = ce_action_vector(tick->input, game->move[player]);
    if (ce_vec2_length(way) == 0) way = ce_action_vector(tick->input, game->move[other]);
    hero->walks = ce_vec2_length(way) > 0;
    if (hero->walks) hero->heading = ce_vec2_normalize(way);
    if (!ce_tween_is_running(game->tweens, hero->tired) &&
        (ce_action_pressed(tick->input, game->dash[player]) ||
         ce_action_pressed(tick->input, game->dash[other]))) {
        hero->dashing = ce_timer_start(game->tweens, &(ce_timer_desc){0.2});
        hero->tired = ce_tween_start(game->tweens, ce_tween_float(0.6f, 1, 1.5, CE_EASE_IN));
    }
    if (ce_tween_is_running(game->tweens, hero->dashing)) {
        way = ce_vec2_scale(hero->heading, 4.5f);
        weapons_blast(game, hero->position, 18, 0.5f, 120);
        media_cue(game, DASH, hero->position, 1);
    }
    const ce_vec2 step = ce_vec2_scale(way, game->powers[SPEED] * tick->delta_seconds);
    hero->position = ce_nav_move(game->nav, hero->position, 5, step);
}

static void suffer(struct game *game, struct hero *hero, int player) {
    size_t near[4];
    for (size_t i = ce_spatial_find_nearest(game->grid, hero->position, 20, near, 4); i-- > 0;) {
        const struct enemy *enemy = &game->night.enemies[near[i]];
        if (enemy->health <= 0 || ce_tween_is_running(game->tweens, hero->safe) ||
            !ce_circle_overlaps(hero->position, 4, enemy->agent.position, enemy->agent.radius))
            continue;
        hero->wounds += tuned(enemy->kind, "damage");
        hero->is_down = hero->wounds >= game->powers[HEALTH];
        hero->safe = ce_tween_start(game->tweens, ce_tween_float(1, 0, 0.6, CE_EASE_LINEAR));
        weapons_blast(game, hero->position, 30, 0.2f, 160);
        media_cue(game, hero->is_down ? FALL : HURT, hero->position, 1);
        ce_camera_rig_shake(&hero->rig, 5, 0.3f);
        ce_pad_rumble(game->context, player + 1, 0.8f, 0.4f, 0.2f);
    }
}

static void collect(struct game *game, struct hero *hero, float seconds) {
    struct night *night = &game->night;
    for (size_t i = night->pickup_count; i-- > 0;) {
        struct mote *pickup = &night->pickups[i];
        if (ce_vec2_distance(pickup->position, hero->position) > game->powers[MAGNET]) continue;
        pickup->position = ce_vec2_approach(pickup->position, hero->position, 190 * seconds);
        if (ce_vec2_distance(pickup->position, hero->position) > 6) continue;
        hero->wounds = fmaxf(0, hero->wounds - pickup->value);
        night->gems += pickup->value == 0;
        media_cue(game, GEM, hero->position, 1);
        *pickup = night->pickups[--night->pickup_count];
    }
}

float heroes_progress(const struct game *game) {
    return game->night.gems / fmaxf(1, tuned(game->tuning, "level_cost") * (game->night.level + 1));
}

/* Offers up to three of the powers that can still grow, and brings back a fallen friend. */
static void level_up(struct game *game) {
    struct night *night = &game->night;
    night->gems = night->card_count = 0;
    night->level++;
    int open[POWER_COUNT], count = 0;
    for (int i = 0; i < POWER_COUNT; i++)
        if (night->ranks[i] < tuned(tuned_power(game, i), "ranks")) open[count++] = i;
    while (count > 0 && night->card_count < 3) {
        const int pick = ce_random_below(&game->random, count);
        night->cards[night->card_count++] = open[pick];
        open[pick] = open[--count];
        game->screen = CARDS;
    }
    for (struct hero *hero = night->heroes; hero < night->heroes + night->hero_count; hero++) {
        if (hero->is_down) hero->wounds = game->powers[HEALTH] / 2;
        hero->is_down = false;
        media_cue(game, LEVEL, hero->position, 1);
    }
}

void heroes_update(struct game *game, ce_tick *tick) {
    struct night *night = &game->night;
    for (size_t i = 0; i < night->pickup_count; i++)
        night->pickups[i].previous = night->pickups[i].position;
    bool survives = false;
    for (int i = 0; i < (int)night->hero_count; i++) {
        struct hero *hero = &night->heroes[i];
        hero->previous = hero->position;
        hero->walks = false;
        if (hero->is_down || game->screen != PLAY) continue;
        move(game, hero, i, tick);
        collect(game, hero, tick->delta_seconds);
        if (!ce_tween_is_running(game->tweens, hero->dashing)) suffer(game, hero, i);
        survives |= !hero->is_down;
    }
    if (game->screen != PLAY) return;
    night->seconds += tick->delta_seconds;
    if (!survives || night->seconds >= tuned(game->tuning, "night_seconds")) {
        game->screen = survives ? WON : LOST;
        game_slow_down(game, 0.1f, 3);
        if (survives) media_cue(game, DAWN, night->heroes[0].position, 1);
    } else if (heroes_progress(game) >= 1) {
        level_up(game);
    }
}
