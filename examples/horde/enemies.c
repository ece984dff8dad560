/* The horde: how it gathers, chases and dies. */
#include "game.h"

/* Looks for a free place in a ring around the heroes, which widens as the horde grows. */
static void spawn(struct game *game, const ce_data *wave, const char *name, float distance) {
    struct night *night = &game->night;
    const ce_data *kind = ce_data_require(ce_data_require(game->tuning, "kinds"), name);
    const ce_vec2 near = night->heroes[night->enemy_count % night->hero_count].position;
    const ce_vec2 other = night->heroes[(night->enemy_count + 1) % night->hero_count].position;
    for (int tries = 40; kind && tries > 0; tries--) {
        const float far = distance + 60 + 7 * sqrtf(night->enemy_count);
        const ce_vec2 place = ce_vec2_add(near, ce_random_in_ring(&game->random, distance, far));
        if (ce_vec2_distance(place, other) < distance || !ce_nav_fits(game->nav, place, 4))
            continue;
        if (night->enemy_count == CE_COUNT_OF(night->enemies)) return;
        const ce_agent agent = {place, ce_data_get_float_within(kind, "radius", 4, 2, 14),
                                tuned(kind, "speed"), .previous_position = place,
                                .unyielding = ce_data_get_bool(kind, "boss", false)};
        const float health = tuned(kind, "health") * tuned(wave, "toughness");
        night->enemies[night->enemy_count++] =
            (struct enemy){agent, kind, health, health, 0, ce_random_below(&game->random, 1000)};
        return;
    }
}

void enemies_spawn(struct game *game, const ce_data *wave, int count, float distance) {
    for (int i = 0; i < count && game->night.enemy_count < tuned(wave, "enemies"); i++) {
        float roll = ce_random_between(&game->random, 0, 100);
        const ce_data *share = ce_data_first(wave, "percent");
        while (share && (roll -= tuned(share, NULL)) > 0) share = ce_data_next(share);
        spawn(game, wave, share ? ce_data_get_name(share) : "imp", distance);
    }
}

static void gather(struct game *game, float seconds) {
    struct night *night = &game->night;
    const ce_data *next = ce_data_at(game->tuning, "waves", night->waves_begun);
    if (next && night->seconds >= tuned(next, "start")) {
        night->waves_begun++;
        for (int i = 0; i < (int)tuned(next, "reapers"); i++) spawn(game, next, "reaper", 300);
        if (tuned(next, "reapers") > 0) media_cue(game, ROAR, night->heroes[0].position, 1);
    }
    const ce_data *wave = ce_data_at(game->tuning, "waves", night->waves_begun - 1);
    night->spawns_due = fmodf(night->spawns_due, 1) + tuned(wave, "per_second") * seconds;
    enemies_spawn(game, wave, (int)night->spawns_due, 380);
}

ce_result enemies_update(struct game *game, ce_tick *tick) {
    struct night *night = &game->night;
    const float seconds = tick->delta_seconds;
    if (game->screen != WON) gather(game, seconds);
    for (size_t i = night->enemy_count; i-- > 0;) {
        struct enemy *enemy = &night->enemies[i];
        enemy->flash -= seconds;
        if (game->screen == WON && ce_random_between(&game->random, 0, 1) < seconds)
            enemy_hurt(game, enemy, 2 * enemy->health, (ce_vec2){0}); /* The sun burns it. */
        ce_tick_hash(tick, &enemy->agent.position, sizeof enemy->agent.position);
        if (enemy->health <= 0) *enemy = night->enemies[--night->enemy_count];
    }
    ce_agent *first = &night->enemies[0].agent;
    const size_t count = night->enemy_count, stride = sizeof *night->enemies;
    CE_TRY(ce_crowd_step(game->crowd, first, count, stride, game->nav, game->flow, seconds));
    return ce_spatial_build(game->grid, &first->position, count, stride);
}

/* Drops `amount` pickups on average. When the ground is full, they replace others. */
static void drop(struct game *game, ce_vec2 place, float amount, int healing) {
    struct night *night = &game->night;
    const size_t limit = CE_COUNT_OF(night->pickups);
    for (int i = (int)fminf(amount + ce_random_between(&game->random, 0, 1), 99); i > 0; i--) {
        const ce_vec2 spot = ce_vec2_add(place, ce_random_in_ring(&game->random, 0, 4 * sqrtf(i)));
        const size_t slot =
            night->pickup_count < limit ? night->pickup_count++ : night->kills % limit;
        night->pickups[slot] = (struct mote){spot, spot, .value = healing};
    }
}

void enemy_hurt(struct game *game, struct enemy *enemy, float damage, ce_vec2 push) {
    struct night *night = &game->night;
    ce_agent *agent = &enemy->agent;
    if (enemy->health <= 0) return;
    damage *= ce_random_between(&game->random, 0.8f, 1.2f);
    enemy->health -= damage;
    enemy->flash = 0.1f;
    const float lightness = 16 / (agent->radius * agent->radius);
    agent->velocity = ce_vec2_add(agent->velocity, ce_vec2_scale(push, lightness));
    media_cue(game, enemy->health > 0 ? HIT : KILL, agent->position, agent->radius / 4);
    if (game->screen != PLAY) return;
    struct mote *number = &night->numbers[night->next_number++ % CE_COUNT_OF(night->numbers)];
    if (number->seconds_left <= 0)
        *number = (struct mote){agent->position, .seconds_left = 0.6f, .value = (int)ceilf(damage)};
    if (enemy->health > 0) return;
    night->kills++;
    const ce_data *wave = ce_data_at(game->tuning, "waves", night->waves_begun - 1);
    drop(game, agent->position, tuned(enemy->kind, "gems") * tuned(wave, "gems"), 0);
    drop(game, agent->position, tuned(enemy->kind, "hearts"), 20);
    if (!agent->unyielding) return;
    media_cue(game, FALL, agent->position, 1);
    game_slow_down(game, 0.15f, 1);
    ce_pad_rumble(game->context, CE_PLAYER_ANY, 1, 0.5f, 0.5f);
    for (int i = 0; i < 2; i++) ce_camera_rig_shake(&night->heroes[i].rig, 8, 0.4f);
}
