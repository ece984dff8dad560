#include "circus.h"

#include <string.h>

static void mix(circus *game, uint64_t value) {
    game->hash = (game->hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    game->hash ^= game->hash >> 31;
}

static void mix_floats(circus *game, float a, float b) {
    uint32_t bits[2];
    memcpy(bits, (float[]){a, b}, sizeof bits);
    mix(game, (uint64_t)bits[0] << 32 | bits[1]);
}

static ce_result tie(circus *game, int index, ce_vec2 place) {
    const ce_joint_kind kind = (ce_joint_kind)ce_random_below(&game->random, CE_JOINT_GRAB + 1);
    ce_joint_desc desc = {kind, game->toys[index], .anchor = place,
                          .other_anchor = {place.x + 9, -120}, .axis = {1, 3}};
    if (kind == CE_JOINT_HINGE || kind == CE_JOINT_WHEEL)
        desc.motor_speed = 3, desc.motor_torque = 1e5f;
    if (kind == CE_JOINT_SLIDER) desc.max = 30;
    if (kind < CE_JOINT_SLIDER && kind != CE_JOINT_WELD)
        desc.other = game->toys[(index + 1) % CIRCUS_TOYS];
    return ce_joint_create(game->world, &desc, NULL);
}

/* In place of one that there was. Each draw of a random number is a statement of its own, since
 * compilers differ in the order of arguments. */
static ce_result throw_toy(circus *game, int index) {
    static const ce_vec2 gem[] = {{0, -5}, {5, -2}, {4, 4}, {-4, 4}, {-5, -2}};
    const ce_physics_shape shapes[] = {ce_physics_box(8, 6), ce_physics_circle(3),
                                       ce_physics_capsule(12, 4), ce_physics_polygon(gem, 5)};
    const ce_physics_material rubber = {0.4f, 0.7f, 0.5f};
    CE_TRY(ce_body_destroy(game->world, game->toys[index]));
    CE_TRY(ce_node_destroy(game->scene, game->toy_nodes[index]));
    ce_body_desc desc = {.position.y = -90, .fast = index % 5 == 0, .user = 100 + (uint64_t)index};
    desc.position.x = ce_random_between(&game->random, -70, 130);
    desc.velocity.x = ce_random_between(&game->random, -400, 400);
    desc.spin = ce_random_between(&game->random, -20, 20);
    desc.collider =
        (ce_collider_desc){shapes[ce_random_below(&game->random, 4)], index % 3 ? NULL : &rubber};
    CE_TRY(ce_body_create(game->world, &desc, &game->toys[index]));
    if (index % 6 == 1) CE_TRY(tie(game, index, desc.position));

    ce_node *node = &game->toy_nodes[index];
    CE_TRY(ce_node_create(game->scene, &(ce_node_desc){"toy"}, node));
    CE_TRY(ce_node_create(game->scene, &(ce_node_desc){"arm", *node, .position = {3, 1}}, NULL));
    if (index % 4 == 0) CE_TRY(ce_node_play(game->scene, *node, game->gaits[0], NULL));
    return ce_body_bind(game->world, game->toys[index], game->scene, *node);
}

static ce_result move_shelf(circus *game, int index) {
    const float x = ce_random_between(&game->random, -80, 120);
    const ce_vec2 points[] = {{x, -20}, {x + 30, -26}, {x + 30, -14}, {x, -14}};
    const ce_terrain_piece piece = {points, 4, .one_way = index == 1, .user = 50,
                                    .sensor = index == 2};
    if (index && game->shelves[index].id)
        return ce_terrain_replace(game->world, game->shelves[index], &piece, 1);
    CE_TRY(ce_terrain_destroy(game->world, game->shelves[index]));
    return ce_terrain_create(game->world, &piece, 1, &game->shelves[index]);
}

static ce_result add_gaits(circus *game) {
    for (int i = 0; i < 2; i++) {
        const ce_keyframe swing[] = {
            {0, 0, CE_EASE_SINE}, {0.2, 1.0f + (float)i, CE_EASE_BACK}, {0.4, 0}};
        const ce_keyframe stride[] = {{0, 0, CE_EASE_SINE}, {0.4, 5.0f * (float)i}};
        const ce_track tracks[] = {{"arm", CE_TRACK_ROTATION, swing, 3},
                                   {NULL, CE_TRACK_TRAVEL_X, stride, 2}};
        const ce_animation_desc desc = {"gait", tracks,       2, &(ce_animation_cue){0.1, "foot"},
                                        1,      .loops = true};
        CE_TRY(ce_animation_create(game->scene, &desc, &game->gaits[i]));
    }
    return CE_OK;
}

static ce_result add_player(circus *game, int index) {
    ce_character_desc desc =
        ce_character_at((ce_vec2){40.0f + 50.0f * (float)index, -40}, (ce_vec2){6, 10});
    desc.user = 1 + (uint64_t)index;
    ce_node *node = &game->player_nodes[index], arm;
    CE_TRY(ce_character_create(game->world, &desc, &game->players[index]));
    CE_TRY(ce_node_create(game->scene, NULL, node));
    CE_TRY(ce_node_create(game->scene, &(ce_node_desc){"arm", *node}, &arm));
    CE_TRY(ce_node_create(game->scene, &(ce_node_desc){"hand", arm, .position = {4, 0}}, NULL));
    return ce_character_bind(game->world, game->players[index], game->scene, *node);
}

ce_result circus_start(circus *game, ce_context *context, ce_map_instance *level) {
    static const ce_vec2 ring[] = {{-100, -200}, {-100, 10}, {-40, 24},
                                   {0, 24},      {160, 24},  {160, -200}};
    memset(game, 0, sizeof *game);
    game->level = level;
    CE_TRY(ce_physics_create(context, &(ce_physics_desc){.by_hand = true}, &game->world));
    CE_TRY(ce_scene_create(context, &(ce_scene_desc){.by_hand = true}, &game->scene));
    CE_TRY(ce_terrain_create(game->world, &(ce_terrain_piece){ring, 6, .line = true}, 1, NULL));
    if (level) {
        CE_TRY(ce_scene_add_map(game->scene, level, NULL, NULL));
        CE_TRY(ce_map_terrain_create(game->world, level, &(ce_map_terrain_desc){"L", .solid = true},
                                     NULL));
    }
    const ce_body_desc lift = {
        CE_BODY_KINEMATIC, {-60, -10}, .collider.shape = ce_physics_box(30, 3)};
    CE_TRY(ce_body_create(game->world, &lift, &game->lift));
    CE_TRY(ce_terrain_create(game->world, &(ce_terrain_piece){(ce_vec2[]){{200, 0}, {240, 0}}, 2},
                             1, NULL));
    for (int i = 0; i < 6; i++) {
        const ce_body_desc crate = {.position = {220, -5.0f - 9.0f * (float)i},
                                    .collider.shape = ce_physics_box(8, 8)};
        CE_TRY(ce_body_create(game->world, &crate, NULL));
    }
    CE_TRY(add_gaits(game));
    for (int i = 0; i < 2; i++) CE_TRY(add_player(game, i));
    for (int i = 0; i < 3; i++) CE_TRY(move_shelf(game, i));
    for (int i = 0; i < CIRCUS_TOYS; i++) CE_TRY(throw_toy(game, i));
    return CE_OK;
}

static ce_result dig(circus *game) {
    CE_TRY(move_shelf(game, ce_random_below(&game->random, 3)));
    if (!game->level) return CE_OK;
    const ce_map_layer *layer = ce_map_instance_get_map(game->level)->layers;
    for (int i = 0; i < 2; i++) {
        const int x = ce_random_below(&game->random, 20);
        CE_TRY(ce_map_instance_set_cell(game->level, layer, x, 1 + i,
                                        !ce_map_instance_get_cell(game->level, layer, x, 1 + i)));
    }
    return CE_OK;
}

static ce_result obey(circus *game, int player, unsigned keys) {
    ce_character_state now;
    CE_TRY(ce_character_get_state(game->world, game->players[player], &now));
    const float way = keys & CIRCUS_LEFT ? -1 : keys & CIRCUS_RIGHT ? 1 : 0;
    const float up = keys & CIRCUS_JUMP && now.on_ground ? -300 : now.velocity.y;
    CE_TRY(ce_character_set_velocity(game->world, game->players[player], (ce_vec2){70 * way, up}));
    CE_TRY(ce_node_play(game->scene, game->player_nodes[player], game->gaits[way != 0],
                        &(ce_play_desc){0.1}));
    if (keys & CIRCUS_THROW && game->ticks % 4 == 0)
        CE_TRY(throw_toy(game, ce_random_below(&game->random, CIRCUS_TOYS)));
    return keys & CIRCUS_DIG && game->ticks % 8 == 0 ? dig(game) : CE_OK;
}

static ce_result take_stock(circus *game) {
    mix(game, ce_physics_hash(game->world));
    const ce_contacts contacts = ce_physics_get_contacts(game->world);
    for (const ce_contact *one = contacts.items; one && one < contacts.items + contacts.count;
         one++) {
        mix(game, one->a.user << 20 | one->b.user << 1 | one->ended);
        mix_floats(game, one->point.x + one->speed, one->point.y + one->normal.x);
    }
    game->contacts += (int)contacts.count;
    size_t count = 0;
    ce_scene_get_events(game->scene, &count);
    mix(game, count);
    game->cues += (int)count;

    ce_node nodes[2 * CIRCUS_TOYS + 16];
    CE_TRY(ce_scene_get_nodes(game->scene, nodes, CE_COUNT_OF(nodes), &count));
    for (size_t i = 0; i < count; i++) {
        ce_pose pose;
        CE_TRY(ce_node_get_world_pose(game->scene, nodes[i], &pose));
        mix_floats(game, pose.position.x, pose.position.y);
        mix_floats(game, pose.rotation, pose.scale.x);
    }
    return CE_OK;
}

/* It reads the events of the tick before first, so a snapshot must have those too. */
ce_result circus_tick(circus *game, unsigned first_keys, unsigned second_keys) {
    CE_TRY(take_stock(game));
    const float phase = (float)game->ticks++ / 30;
    CE_TRY(ce_body_move_to(
        game->world, game->lift,
        (ce_physics_pose){{-60, -10 + 15 * ce_sin(phase)}, ce_cos(phase) / 4 - 0.25f}));
    CE_TRY(obey(game, 0, first_keys));
    CE_TRY(obey(game, 1, second_keys));
    CE_TRY(ce_scene_advance(game->scene, 16666667));
    CE_TRY(ce_physics_step(game->world));
    /* These are pending when a snapshot is taken. */
    if (game->ticks % 7 == 0) CE_TRY(dig(game));
    return game->ticks % 11 == 0 ? throw_toy(game, game->ticks % CIRCUS_TOYS) : CE_OK;
}

void circus_end(circus *game) {
    ce_physics_destroy(game->world);
    ce_scene_destroy(game->scene);
}

unsigned circus_keys(int player, int tick) {
    ce_random random = {(uint64_t)(tick / (9 + 4 * player)) * 2 + (uint64_t)player};
    return (unsigned)ce_random_below(&random, 32);
}

ce_result circus_play_to(circus *game, int last) {
    while (game->ticks < last)
        CE_TRY(circus_tick(game, circus_keys(0, game->ticks), circus_keys(1, game->ticks)));
    return CE_OK;
}
