/* Root motion: the fox has no speed of its own. In fox.json it walks and dashes across its canvas,
 * and the slice "pivot" goes with it. Each step, the scene asks its character to go as far as that
 * pivot did, and the node ends up wherever the level lets the character go. */
#include <ce/assets.h>
#include <ce/ce.h>
#include <ce/physics.h>
#include <ce/scene.h>

#include <stdio.h>

enum clip {
    IDLE,
    WALK,
    DASH,
    LEAP,
    CLIP_COUNT
};

struct game {
    bool demo;
    ce_action left, right, jump, dash;
    const ce_map *map;
    const ce_animation_sheet *sheet;

    ce_map_instance *level;
    ce_scene *scene;
    ce_physics *world;
    ce_animation *clips[CLIP_COUNT];
    ce_follower *follower;
    ce_node fox, crate;
    ce_character character;
    int footfalls;
};

static ce_result bind_keys(ce_context *context, const char *name, ce_key key, ce_key other_key,
                           ce_action *action) {
    return ce_action_create(context, &(ce_action_desc){.name = name, .keys = {key, other_key}},
                            action);
}

static ce_result load(void *self, ce_context *context) {
    struct game *g = self;
    CE_TRY(bind_keys(context, "left", CE_KEY_LEFT, CE_KEY_A, &g->left));
    CE_TRY(bind_keys(context, "right", CE_KEY_RIGHT, CE_KEY_D, &g->right));
    CE_TRY(bind_keys(context, "jump", CE_KEY_UP, CE_KEY_W, &g->jump));
    CE_TRY(bind_keys(context, "dash", CE_KEY_SPACE, CE_KEY_X, &g->dash));
    CE_TRY(ce_map_load(context, "assets/root_motion/level.tmx", NULL, &g->map));
    return ce_animation_sheet_load(context, "assets/root_motion/fox.json", NULL, &g->sheet);
}

static ce_result add_clips(struct game *g) {
    static const char *const names[CLIP_COUNT] = {"idle", "walk", "dash", "leap"};
    static const ce_frame_cue footfalls[] = {{0, "footfall"}, {12, "footfall"}};
    for (int i = 0; i < CLIP_COUNT; i++) {
        ce_clip_animation_desc desc = {.clip = ce_animation_sheet_find_clip(g->sheet, names[i]),
                                       .travel = {.pivot = true, .stepped = true}};
        if (i == WALK) {
            desc.cues = footfalls;
            desc.cue_count = CE_COUNT_OF(footfalls);
        }
        /* One picture has no pivot to follow, so a leap's drift is given here. */
        if (i == LEAP) desc.travel = (ce_clip_travel){.distance = {7, 0}};
        CE_TRY(ce_animation_create_clip(g->scene, &desc, &g->clips[i]));
    }
    return CE_OK;
}

static ce_result add_crate(struct game *g, const ce_map_object *object) {
    ce_sprite sprite = ce_map_object_sprite(g->map, object, 0);
    sprite.position = (ce_vec2){-8, 8};
    CE_TRY(ce_node_create(g->scene, NULL, &g->crate));
    ce_node_set_sprite(g->scene, g->crate, &sprite);
    const ce_body_desc desc = {.position = ce_vec2_subtract(object->position, sprite.position),
                               .collider.shape = ce_physics_box(16, 16),
                               .fixed_rotation = true};
    ce_body body;
    CE_TRY(ce_body_create(g->world, &desc, &body));
    return ce_body_bind(g->world, body, g->scene, g->crate);
}

static ce_result add_fox(struct game *g, ce_vec2 feet) {
    const ce_character_desc desc = ce_character_at(feet, (ce_vec2){10, 22});
    CE_TRY(ce_character_create(g->world, &desc, &g->character));
    CE_TRY(ce_node_create(g->scene, NULL, &g->fox));
    ce_character_bind(g->world, g->character, g->scene, g->fox);

    const ce_follower_desc follower = {.target = g->fox,
                                       .dead_zone = {24, 96},
                                       .bounds = g->map->bounds,
                                       .camera = {.resolution = {320, 180}, .whole_scale = true}};
    return ce_follower_create(g->scene, &follower, &g->follower);
}

static ce_result start(void *self, ce_context *context) {
    struct game *g = self;
    const ce_map_object *spot = ce_map_find_object(g->map, "start");
    const ce_map_object *crate = ce_map_find_object(g->map, "crate");
    if (!spot || !crate) return ce_fail(CE_ERROR_NOT_FOUND, "the level needs a start and a crate");

    CE_TRY(ce_scene_create(context, &(ce_scene_desc){.snap = 1}, &g->scene));
    CE_TRY(ce_physics_create(context, NULL, &g->world));
    CE_TRY(ce_map_instance_create(g->map, &g->level));
    CE_TRY(ce_scene_add_map(g->scene, g->level, NULL, NULL));
    CE_TRY(
        ce_map_terrain_create(g->world, g->level, &(ce_map_terrain_desc){.layer = "Ground"}, NULL));
    CE_TRY(add_clips(g));
    CE_TRY(add_crate(g, crate));
    return add_fox(g, spot->position);
}

static ce_result update(void *self, ce_tick *tick) {
    struct game *g = self;
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    const float way = g->demo ? 1 : ce_action_axis(tick->input, g->left, g->right);
    const bool dashes = g->demo ? g->footfalls == 5 : ce_action_pressed(tick->input, g->dash);

    size_t events = 0;
    ce_scene_get_events(g->scene, &events);
    g->footfalls += (int)events;
    const uint64_t hash = ce_physics_hash(g->world);
    ce_tick_hash(tick, &hash, sizeof hash);

    ce_play_info playing;
    ce_character_state state;
    CE_TRY(ce_node_get_play_info(g->scene, g->fox, &playing));
    CE_TRY(ce_character_get_state(g->world, g->character, &state));
    const bool was_dashing = playing.animation == g->clips[DASH];
    if (was_dashing && !playing.finished) return CE_OK;

    if (state.air_seconds < 0.08f && state.velocity.y >= 0 &&
        ce_action_pressed(tick->input, g->jump))
        ce_character_set_velocity(g->world, g->character, (ce_vec2){0, -280});
    if (way != 0) ce_node_set_flips(g->scene, g->fox, way < 0 ? CE_FLIP_X : 0);
    const bool flies = state.air_seconds > 0.05f;
    const enum clip clip = dashes && !was_dashing ? DASH : flies ? LEAP : way != 0 ? WALK : IDLE;
    /* A paused clip goes nowhere, which makes a leap with no key held go straight up. */
    ce_node_set_speed(g->scene, g->fox, clip == LEAP && way == 0 ? 0 : 1);
    return ce_node_play(g->scene, g->fox, g->clips[clip], NULL);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const struct game *g = self;
    const ce_camera camera = ce_follower_get_camera(g->follower);
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    CE_TRY(ce_draw_scene(pass, g->scene, NULL));
    return ce_draw_text(ce_frame_begin_pass(frame, NULL), "Arrows: walk and jump     Space: dash",
                        (ce_vec2){20, 16}, NULL);
}

static ce_result finish(void *self, ce_context *context) {
    (void)context;
    struct game *g = self;
    ce_pose fox, crate;
    if (g->demo && g->follower) {
        CE_TRY(ce_node_get_world_pose(g->scene, g->fox, &fox));
        CE_TRY(ce_node_get_world_pose(g->scene, g->crate, &crate));
        printf("fox %.0f %.0f, crate %.0f %.0f\n", (double)fox.position.x, (double)fox.position.y,
               (double)crate.position.x, (double)crate.position.y);
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_platform = load,
                                         .init_simulation = start,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = finish};
    struct game game = {0};
    const ce_flag demo = {"--demo", "plays by itself, and prints where it ends",
                          .toggle = &game.demo};
    const ce_app_desc app = {.context = {.title = "Root motion", .width = 960, .height = 540},
                             .runtime.timing.mode = CE_TIMING_FIXED,
                             .flags = &demo,
                             .flag_count = 1};
    return ce_main(argc, argv, &app, &hooks, &game);
}
