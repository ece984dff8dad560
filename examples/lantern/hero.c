#include "level.h"

#include <math.h>

#define RUN_SPEED 110.0f
#define GROUND_GRIP 1300.0f
#define AIR_GRIP 900.0f
#define JUMP_SPEED 335.0f
/* A press counts for this long before it can be obeyed, and a jump this long after the ledge. */
#define GRACE_SECONDS 0.1f

static const ce_vec2 size = {10, 16};

/* The dash has no speed in this file: it goes as far as the pivot does in hero.json. */
static ce_result add_clips(struct level *level) {
    static const char *const names[HERO_CLIP_COUNT] = {"idle", "run",  "rise",
                                                       "fall", "dash", "cheer"};
    static const ce_frame_cue steps[] = {{0, "step"}, {4, "step"}};
    struct hero *hero = &level->hero;
    const ce_animation_sheet *sheet = ce_asset_get_sheet(level->media->assets, level->media->hero);
    for (int i = 0; i < HERO_CLIP_COUNT; i++) {
        const ce_clip_animation_desc desc = {.clip = ce_animation_sheet_find_clip(sheet, names[i]),
                                             .cues = steps,
                                             .cue_count = i == HERO_RUN ? CE_COUNT_OF(steps) : 0,
                                             .travel.pivot = i == HERO_DASH};
        if (!desc.clip) return ce_fail(CE_ERROR_FORMAT, "hero.json has no tag %s", names[i]);
        CE_TRY(ce_animation_create_clip(level->scene, &desc, &hero->clips[i]));
    }
    return CE_OK;
}

ce_result hero_create(struct level *level) {
    struct hero *hero = &level->hero;
    hero->feet = level->checkpoint;
    hero->facing = 1;
    CE_TRY(add_clips(level));
    ce_character_desc desc = ce_character_at(hero->feet, size);
    desc.filter = (ce_physics_filter){CATEGORY_HERO, .ignores = CATEGORY_BEETLE};
    desc.max_fall_speed = 380;
    CE_TRY(ce_character_create(level->world, &desc, &hero->character));
    CE_TRY(ce_node_create(level->scene, &(ce_node_desc){.order.layer = 1}, &hero->node));
    ce_node_play(level->scene, hero->node, hero->clips[HERO_IDLE], NULL);
    return ce_character_bind(level->world, hero->character, level->scene, hero->node);
}

static void start_dash(struct level *level) {
    struct hero *hero = &level->hero;
    hero->dashing = true;
    hero->has_dash = hero->jumping = false;
    hero->wants_dash = 0;
    hero->velocity = (ce_vec2){0, 0};
    ce_node_play(level->scene, hero->node, hero->clips[HERO_DASH],
                 &(ce_play_desc){.restart = true});
    media_play(level->media, SOUND_DASH, 1);
}

static void run_and_jump(struct level *level, float air_seconds, float way, float seconds) {
    struct hero *hero = &level->hero;
    const float grip = hero->on_ground ? GROUND_GRIP : AIR_GRIP;
    hero->velocity.x = ce_approach(hero->velocity.x, way * RUN_SPEED, grip * seconds);
    if (hero->wants_jump > 0 && air_seconds < GRACE_SECONDS && hero->velocity.y >= 0) {
        hero->wants_jump = 0;
        hero->jumping = true;
        hero->velocity.y = -JUMP_SPEED;
        sparks_add(&level->sparks, SOUND_JUMP, hero->feet);
        media_play(level->media, SOUND_JUMP, 1);
    }
    enum hero_clip clip = level->won ? HERO_CHEER : way != 0 ? HERO_RUN : HERO_IDLE;
    if (air_seconds > 0.04f) clip = HERO_FALL;
    if (hero->velocity.y < 0) clip = HERO_RISE;
    ce_node_play(level->scene, hero->node, hero->clips[clip], NULL);
}

static void come_back(struct level *level) {
    things_restore(level);
    ce_character_teleport(level->world, level->hero.character, level->checkpoint);
    level->hero.feet = level->checkpoint;
    sparks_add(&level->sparks, SOUND_LAMP, level->checkpoint);
    ce_node_set_hidden(level->scene, level->hero.node, false);
}

static void follow_dash(struct level *level) {
    struct hero *hero = &level->hero;
    sparks_add(&level->sparks, SOUND_DASH, ce_vec2_add(hero->feet, (ce_vec2){0, -9}));
    ce_play_info playing;
    ce_node_get_play_info(level->scene, hero->node, &playing);
    if (!playing.finished) return;
    hero->dashing = false;
    hero->dash_rest = 0.12f;
    hero->velocity.x = hero->facing * RUN_SPEED;
}

static void make_noises(struct level *level, const ce_character_state *state) {
    size_t events = 0;
    ce_scene_get_events(level->scene, &events);
    if (events > 0)
        media_play(level->media, SOUND_STEP, ce_random_between(&level->random, 0.8f, 1.2f));
    if (state->landing_speed < 150) return;
    sparks_add(&level->sparks, SOUND_LAND, level->hero.feet);
    media_play(level->media, SOUND_LAND, 1);
}

static ce_result touch_sensors(struct level *level, float seconds) {
    ce_contact touched[32];
    size_t count = 0;
    CE_TRY(ce_character_get_contacts(level->world, level->hero.character, touched,
                                     CE_COUNT_OF(touched), &count));
    for (size_t i = 0; i < count && i < CE_COUNT_OF(touched) && level->hero.gone <= 0; i++) {
        const ce_physics_part *part = &touched[i].b;
        if (!part->sensor) continue;
        if (part->user == USER_THORNS) hero_hurt(level);
        if (part->user >= USER_THINGS)
            CE_TRY(things_touch(level, part->user - USER_THINGS, seconds));
    }
    return CE_OK;
}

ce_result hero_update(struct level *level, const struct controls *controls, const ce_tick *tick) {
    struct hero *hero = &level->hero;
    const float seconds = tick->delta_seconds;
    hero->wants_jump -= seconds;
    hero->wants_dash -= seconds;
    hero->dash_rest -= seconds;
    if (hero->gone > 0) {
        if ((hero->gone -= seconds) <= 0) come_back(level);
        return CE_OK;
    }

    ce_character_state state;
    CE_TRY(ce_character_get_state(level->world, hero->character, &state));
    hero->feet = state.poses.current.position;
    hero->velocity = state.velocity;
    hero->on_ground = state.on_ground;
    hero->has_dash |= state.on_ground && !hero->dashing;
    if (hero->dashing) follow_dash(level);
    make_noises(level, &state);
    const ce_rect bounds = level->map->bounds;
    if (state.crushed || hero->feet.y > bounds.y + bounds.height + size.y) hero_hurt(level);
    CE_TRY(touch_sensors(level, seconds));
    if (hero->gone > 0) return CE_OK;

    const ce_input *input = tick->input;
    const float way = level->won ? 0 : ce_action_value(input, controls->run);
    if (!level->won) {
        if (ce_action_pressed(input, controls->jump)) hero->wants_jump = GRACE_SECONDS;
        if (ce_action_pressed(input, controls->dash)) hero->wants_dash = GRACE_SECONDS;
        if (ce_action_value(input, controls->drop) > 0.8f)
            ce_character_drop(level->world, hero->character);
    }
    if (!hero->dashing) {
        if (way != 0) hero->facing = way < 0 ? -1 : 1;
        ce_node_set_flips(level->scene, hero->node, hero->facing < 0 ? CE_FLIP_X : 0);
        const bool dashes = hero->wants_dash > 0 && hero->has_dash && hero->dash_rest <= 0;
        if (dashes) {
            start_dash(level);
        } else {
            run_and_jump(level, state.air_seconds, way, seconds);
        }
    }
    if (hero->velocity.y >= 0) hero->jumping = false;
    const bool cut_short = hero->jumping && !ce_action_held(input, controls->jump);
    ce_character_set_gravity_scale(level->world, hero->character,
                                   hero->dashing ? 0
                                   : cut_short   ? 2.6f
                                                 : 1);
    ce_character_set_velocity(level->world, hero->character, hero->velocity);
    return CE_OK;
}

void hero_launch(struct hero *hero, float speed) {
    hero->velocity.y = -speed;
    hero->has_dash = true;
    hero->jumping = hero->dashing = false;
}

void hero_hurt(struct level *level) {
    struct hero *hero = &level->hero;
    if (hero->gone > 0 || level->won) return;
    hero->gone = 0.7f;
    hero->falls++;
    hero->dashing = false;
    hero->velocity = (ce_vec2){0, 0};
    sparks_add(&level->sparks, SOUND_HURT, ce_vec2_add(hero->feet, (ce_vec2){0, -9}));
    ce_node_play(level->scene, hero->node, hero->clips[HERO_IDLE], NULL);
    ce_node_set_hidden(level->scene, hero->node, true);
    ce_character_set_gravity_scale(level->world, hero->character, 0);
    ce_character_set_velocity(level->world, hero->character, hero->velocity);
    media_play(level->media, SOUND_HURT, 1);
}

ce_vec2 hero_flame(const struct level *level) {
    const struct hero *hero = &level->hero;
    const ce_animation_sheet *sheet = ce_asset_get_sheet(level->media->assets, level->media->hero);
    ce_play_info playing = {.frame = -1};
    ce_node_get_play_info(level->scene, hero->node, &playing);
    const ce_slice_key *flame =
        ce_slice_at(ce_animation_sheet_find_slice(sheet, "flame"), playing.frame);
    if (!flame || (size_t)playing.frame >= sheet->frame_count) return (ce_vec2){0, -size.y / 2};
    return ce_animation_frame_point(&sheet->frames[playing.frame], flame->pivot,
                                    hero->facing < 0 ? CE_FLIP_X : 0);
}
