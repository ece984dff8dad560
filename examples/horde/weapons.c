/* Bolts, wisps and the nova. They all aim by themselves. */
#include "game.h"

/* Fires at the nearest enemy in sight. The fan of bolts widens as it grows, until it is a ring. */
static void shoot(struct game *game, struct hero *hero) {
    struct night *night = &game->night;
    const ce_vec2 from = hero->position;
    size_t near[16];
    const size_t count = ce_spatial_find_nearest(game->grid, from, 170, near, 16);
    for (size_t n = 0; n < count && hero->reload <= 0; n++) {
        const ce_vec2 target = night->enemies[near[n]].agent.position;
        if (!ce_nav_can_see(game->nav, from, target)) continue;
        const float aim = ce_vec2_angle(ce_vec2_subtract(target, from));
        const float bolts = game->powers[BOLTS];
        const float gap = fminf(0.1f + 0.007f * bolts, 2 * CE_PI / bolts);
        for (int i = 0; i < bolts && night->bolt_count < CE_COUNT_OF(night->bolts); i++) {
            const float angle = aim + gap * (i - (bolts - 1) / 2);
            const ce_vec2 way = ce_vec2_rotate((ce_vec2){150}, angle);
            night->bolts[night->bolt_count++] = (struct mote){from, from, way, BOLT_SECONDS, angle};
        }
        hero->reload = 1;
        media_cue(game, SHOOT, from, 0);
    }
}

/* Returns false once the bolt is spent. */
static bool fly(struct game *game, struct mote *bolt, float seconds) {
    const ce_vec2 step = ce_vec2_scale(bolt->velocity, seconds);
    const ce_vec2 from = bolt->previous = bolt->position;
    const ce_vec2 to = bolt->position = ce_vec2_add(from, step);
    size_t near[32];
    const size_t count = ce_spatial_find_on_segment(game->grid, from, to, 16, near, 32);
    for (size_t i = 0; i < count; i++) {
        struct enemy *enemy = &game->night.enemies[near[i]];
        const ce_agent *agent = &enemy->agent;
        /* It strikes in the step in which it passes the enemy's middle, and so only once. */
        if (enemy->health <= 0 || ce_vec2_dot(ce_vec2_subtract(agent->position, to), step) >= 0 ||
            ce_vec2_dot(ce_vec2_subtract(agent->previous_position, from), step) < 0 ||
            !ce_circle_overlaps_segment(agent->position, agent->radius + 3, from, to))
            continue;
        enemy_hurt(game, enemy, game->powers[DAMAGE], ce_vec2_scale(bolt->velocity, 0.25f));
        if (++bolt->value > game->powers[PIERCE]) return false;
    }
    return (bolt->seconds_left -= seconds) > 0 && ce_nav_can_see(game->nav, from, to);
}

void weapons_update(struct game *game, float seconds) {
    struct night *night = &game->night;
    for (struct hero *hero = night->heroes; hero < night->heroes + night->hero_count; hero++) {
        hero->reload -= seconds * game->powers[RATE];
        if (hero->reload <= 0 && !hero->is_down) shoot(game, hero);
    }
    for (size_t i = night->bolt_count; i-- > 0;)
        if (!fly(game, &night->bolts[i], seconds))
            night->bolts[i] = night->bolts[--night->bolt_count];
    for (size_t i = 0; i < CE_COUNT_OF(night->numbers); i++)
        night->numbers[i].seconds_left -= seconds;
    night->previous_spin = night->spin;
    night->spin += 3 * seconds;
}

void weapons_blast(struct game *game, ce_vec2 center, float radius, float damage, float push) {
    size_t near[2048];
    for (size_t i = ce_spatial_find_in_circle(game->grid, center, radius, near, 2048); i-- > 0;) {
        struct enemy *enemy = &game->night.enemies[near[i]];
        const ce_vec2 away = ce_vec2_normalize(ce_vec2_subtract(enemy->agent.position, center));
        enemy_hurt(game, enemy, damage * game->powers[DAMAGE], ce_vec2_scale(away, push));
    }
}

ce_vec2 wisp_place(const struct game *game, ce_vec2 center, float spin, int wisp) {
    const float angle = spin + 2 * CE_PI * wisp / game->powers[WISPS];
    return ce_vec2_add(center, ce_vec2_rotate((ce_vec2){46}, angle));
}

void weapons_pulse(struct game *game, struct hero *hero, enum event event) {
    for (int i = 0; event == EVENT_WISPS && i < game->powers[WISPS]; i++)
        weapons_blast(game, wisp_place(game, hero->position, game->night.spin, i), 15, 0.6f, 40);
    if (event != EVENT_NOVA || game->night.ranks[NOVA] == 0) return;
    weapons_blast(game, hero->position, game->powers[NOVA], 1.5f, 300);
    media_cue(game, BLAST, hero->position, game->powers[NOVA] / 100);
    ce_camera_rig_shake(&hero->rig, 2, 0.25f);
}
