/* The game's state, and what its files ask of each other. */
#ifndef HORDE_GAME_H
#define HORDE_GAME_H

#include <ce/assets.h>
#include <ce/audio.h>
#include <ce/ce.h>
#include <ce/fx.h>
#include <ce/gameplay.h>
#include <ce/sound_asset.h>
#include <ce/ui.h>

#include <math.h>

#define BOLT_SECONDS 1.4f

// clang-format off
enum screen { TITLE, PLAY, CARDS, PAUSE, WON, LOST };
enum event { EVENT_ENTER = 1, EVENT_ROUTE, EVENT_WISPS, EVENT_NOVA };
enum power { BOLTS, DAMAGE, RATE, PIERCE, WISPS, NOVA, SPEED, HEALTH, MAGNET, POWER_COUNT };
/* A cue is a sound and a particle effect of the same name. */
enum cue { SHOOT, HIT, KILL, FALL, GEM, HURT, DASH, BLAST, LEVEL, ROAR, DAWN, CUE_COUNT };
// clang-format on

struct hero {
    ce_vec2 position, previous, heading;
    float wounds, reload;
    bool walks, is_down;
    ce_tween dashing, tired, safe;
    ce_camera_rig rig;
};

struct enemy {
    ce_agent agent;
    const ce_data *kind; /* Its entry in the tuning, whose name is also its clip. */
    float health, full_health, flash;
    int phase_ms; /* Keeps the horde from marching in step. */
};

/* A bolt of fire, a pickup or a damage number. */
struct mote {
    ce_vec2 position, previous, velocity;
    float seconds_left, angle;
    int value; /* How many enemies it has hit, how much it heals, or the number shown. */
};

/* All that starts again with each game. */
struct night {
    float seconds, spawns_due, spin, previous_spin;
    int waves_begun, kills, gems, level, ranks[POWER_COUNT], cards[3], card_count;
    size_t hero_count, enemy_count, bolt_count, pickup_count, next_number;
    struct hero heroes[2];
    struct enemy enemies[16384];
    struct mote bolts[1024], pickups[1024], numbers[96];
};

struct game {
    const char *tuning_path;
    bool starts_full, two_players, quits;
    ce_context *context;
    ce_assets *assets;
    ce_asset level, sprites, tuning_file, music, sounds[CUE_COUNT];
    ce_particle_effect fire, effects[CUE_COUNT];
    ce_texture title, skins, minimap;
    ce_font font, digits;
    const ce_data *tuning; /* NULL until the file has loaded. */
    ce_action move[2], dash[2], pause;
    ce_audio *audio;
    ce_particles *particles;
    ce_fx *fx;
    ce_ui *ui;
    ce_map_instance *map;
    ce_nav *nav;
    ce_flow *flow;
    ce_crowd *crowd;
    ce_spatial *grid;
    ce_tweens *tweens;
    ce_tween fade, slow_motion;
    ce_random random;
    int64_t time_ns;
    float blur, powers[POWER_COUNT];
    enum screen screen, next_screen;
    struct night night;
};

extern const ce_game_vtable game_hooks;
void game_fade_to(struct game *game, enum screen screen);
void game_slow_down(struct game *game, float scale, double seconds);
ce_result media_load(struct game *game);
void media_cue(struct game *game, enum cue cue, ce_vec2 position, float scale);
float tuned(const ce_data *data, const char *name);
const ce_data *tuned_power(const struct game *game, enum power power);
void enemies_spawn(struct game *game, const ce_data *wave, int count, float distance);
ce_result enemies_update(struct game *game, ce_tick *tick);
void enemy_hurt(struct game *game, struct enemy *enemy, float damage, ce_vec2 push);
ce_result heroes_create_controls(ce_context *context, struct game *game);
void heroes_update(struct game *game, ce_tick *tick);
float heroes_progress(const struct game *game);
void weapons_update(struct game *game, float seconds);
void weapons_pulse(struct game *game, struct hero *hero, enum event event);
void weapons_blast(struct game *game, ce_vec2 center, float radius, float damage, float push);
ce_vec2 wisp_place(const struct game *game, ce_vec2 center, float spin, int wisp);
ce_result menus_create(struct game *game);
ce_result menus_describe(void *self, ce_ui *ui);
ce_result picture_draw(void *self, ce_frame_writer *frame);
ce_result picture_paint_minimap(const struct game *game);

#endif
