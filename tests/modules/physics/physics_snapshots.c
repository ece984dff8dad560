#include "circus_rig.h"

static circus *const game = games;

static ce_snapshot *take(const ce_snapshot_part *parts, size_t count) {
    ce_snapshot *snapshot;
    assert_ok(ce_snapshot_create(rig.context, parts, count, &snapshot));
    assert_ok(ce_snapshot_save(snapshot));
    return snapshot;
}

#define TAKE(...) \
    take((ce_snapshot_part[]){__VA_ARGS__}, CE_COUNT_OF(((ce_snapshot_part[]){__VA_ARGS__})))

static ce_snapshot *take_all(void) {
    return TAKE(ce_snapshot_of_scene(game->scene), ce_snapshot_of_physics(game->world),
                ce_snapshot_of_bytes(game, sizeof *game));
}

static ce_vec2 place_of(ce_physics *world, ce_body body) {
    ce_body_state state;
    assert_ok(ce_body_get_state(world, body, &state));
    return state.poses.current.position;
}

static void assert_shown_at(ce_node node, ce_vec2 place) {
    ce_pose pose;
    assert_ok(ce_node_get_world_pose(game->scene, node, &pose));
    assert_at(pose.position, place.x, place.y);
}

static void it_goes_on_as_it_did_from_any_snapshot_in_any_order(void **state) {
    circus_begin(1, true);
    ce_snapshot *snapshots[12];
    uint64_t hashes[13], seed = 1;
    for (int i = 0; i < 12; i++) {
        snapshots[i] = take_all();
        assert_ok(circus_play_to(game, 23 * (i + 1)));
        hashes[i + 1] = game->hash;
    }
    for (int i = 0; i < 40; i++) {
        const int from = (int)test_random(&seed, 12);
        assert_ok(ce_snapshot_restore(snapshots[from]));
        assert_ok(circus_play_to(game, 23 * (from + 1)));
        assert_int_equal(game->hash, hashes[from + 1]);
        if (from < 11 && i % 2) assert_ok(ce_snapshot_save(snapshots[from + 1]));
        /* Another future, which must leave no trace. */
        for (int tick = 0; tick < 9; tick++)
            assert_ok(circus_tick(game, 31, test_random(&seed, 32)));
    }
    rig_end();
}

typedef struct things {
    ce_body body;
    ce_joint joint;
    ce_terrain terrain;
    ce_character character;
    ce_node node;
} things;

static things make_things(void) {
    things made;
    const ce_character_desc walker = ce_character_at((ce_vec2){0, 0}, (ce_vec2){4, 4});
    assert_ok(ce_body_create(game->world, &(ce_body_desc){0}, &made.body));
    assert_ok(ce_joint_create(game->world, &(ce_joint_desc){.body = made.body}, &made.joint));
    assert_ok(ce_terrain_create(game->world, NULL, 0, &made.terrain));
    assert_ok(ce_character_create(game->world, &walker, &made.character));
    assert_ok(ce_node_create(game->scene, &(ce_node_desc){"thing"}, &made.node));
    return made;
}

static void assert_things(things some, bool exist) {
    assert_int_equal(ce_body_exists(game->world, some.body), exist);
    assert_int_equal(ce_joint_exists(game->world, some.joint), exist);
    assert_int_equal(ce_character_exists(game->world, some.character), exist);
    assert_int_equal(ce_node_exists(game->scene, some.node), exist);
    assert_int_equal(ce_terrain_replace(game->world, some.terrain, NULL, 0),
                     exist ? CE_OK : CE_ERROR_STALE_HANDLE);
}

static void destroy_things(things some) {
    assert_ok(ce_body_destroy(game->world, some.body));
    assert_ok(ce_terrain_destroy(game->world, some.terrain));
    assert_ok(ce_character_destroy(game->world, some.character));
    assert_ok(ce_node_destroy(game->scene, some.node));
}

static void old_handles_come_back_and_later_ones_never_do(void **state) {
    circus_begin(1, true);
    const things old = make_things();
    ce_snapshot *snapshot = take_all();
    things first = {0}, later = {0};
    for (int i = 0; i < 1100; i++) {
        if (i % 2) destroy_things(old);
        const things before = later;
        later = make_things();
        if (i == 0) first = later;
        if (i > 0) assert_things(first, false), assert_things(before, false);
        assert_ok(ce_snapshot_restore(snapshot));
        assert_things(old, true);
        assert_things(later, false);
    }
    assert_fails(ce_body_destroy(game->world, first.body), CE_ERROR_STALE_HANDLE, "body");
    rig_end();
}

static ce_result destroy_scene(ce_tick *tick) {
    theatre.update = NULL;
    return ce_scene_destroy(game->scene);
}

static void a_world_or_a_scene_goes_back_alone_and_nodes_stay_with_their_bodies(void **state) {
    circus_begin(1, true);
    assert_ok(circus_play_to(game, 3));
    const circus then = *game;
    const ce_vec2 place = place_of(game->world, game->toys[2]);
    const uint64_t hash = ce_physics_hash(game->world);
    ce_snapshot *world = TAKE(ce_snapshot_of_physics(game->world)),
                *nodes = TAKE(ce_snapshot_of_scene(game->scene));
    for (int i = 0; i < 20; i++) assert_ok(ce_physics_step(game->world));
    assert_ok(ce_node_destroy(game->scene, then.toy_nodes[3]));

    assert_ok(ce_snapshot_restore(nodes));
    assert_shown_at(then.toy_nodes[2], place_of(game->world, then.toys[2]));
    ce_node_info info;
    assert_ok(ce_node_get_info(game->scene, then.toy_nodes[3], &info));
    assert_false(info.driven);

    assert_ok(ce_snapshot_restore(world));
    assert_int_equal(ce_physics_hash(game->world), hash);
    assert_shown_at(then.toy_nodes[2], place);
    assert_int_equal(ce_body_get_node(game->world, then.toys[3]).id, then.toy_nodes[3].id);

    theatre.update = destroy_scene;
    rig_step(1);
    assert_fails(ce_snapshot_restore(nodes), CE_ERROR_STATE, "scene was destroyed");
    assert_fails(ce_snapshot_check(nodes), CE_ERROR_STATE, "scene was destroyed");
    assert_ok(ce_snapshot_check(world));
    assert_ok(ce_snapshot_restore(world));
    assert_int_equal(ce_body_get_node(game->world, then.toys[3]).id, 0);
    assert_ok(ce_physics_step(game->world));
    assert_ok(ce_physics_destroy(game->world));
    assert_fails(ce_snapshot_save(world), CE_ERROR_STATE, "world was destroyed");
    rig_end();
}

static void a_node_stays_with_the_body_of_a_world_that_is_left_out(void **state) {
    circus_begin(1, true);
    ce_physics *other;
    ce_body body;
    ce_node node;
    const ce_physics_desc desc = {.by_hand = true, .no_gravity = true};
    assert_ok(ce_physics_create(rig.context, &desc, &other));
    assert_ok(ce_body_create(other, &(ce_body_desc){0}, &body));
    assert_ok(ce_node_create(game->scene, NULL, &node));
    ce_snapshot *unbound = take_all();
    assert_ok(ce_body_bind(other, body, game->scene, node));
    ce_snapshot *snapshots[] = {take_all(), unbound};
    for (int i = 0; i < 2; i++) {
        const ce_vec2 place = {50 + i, 60};
        assert_ok(ce_body_teleport(other, body, (ce_physics_pose){place}));
        assert_ok(ce_snapshot_restore(snapshots[i]));
        assert_int_equal(ce_body_get_node(other, body).id, node.id);
        assert_shown_at(node, place);
    }
    rig_end();
}

static ce_result draw_nothing(void *self, ce_pass *pass, const ce_node_drawing *drawing) {
    return CE_OK;
}

static void a_map_that_only_a_snapshot_shows_is_not_the_scenes(void **state) {
    theatre_begin(NULL);
    ce_map_instance *room = circus_load_map();
    const ce_map_layer *layer = ce_map_instance_get_map(room)->layers;
    ce_node root;
    assert_ok(ce_scene_add_map(scene, room, NULL, &root));
    const ce_node_content whole = {.map = &(ce_node_map){room}};
    const ce_node_level levels[] = {
        {{.custom = &(ce_node_custom){draw_nothing, .bounds = {0, 0, 8, 8}}}, 100}, {whole}};
    assert_ok(ce_node_set_levels(scene, root, levels, 2));
    ce_snapshot *with = TAKE(ce_snapshot_of_scene(scene));
    for (int round = 0; round < 2; round++) {
        assert_ok(ce_node_destroy(scene, root));
        ce_snapshot *without = TAKE(ce_snapshot_of_scene(scene));
        assert_ok(ce_map_instance_set_cell(room, layer, 3, 0, 1));
        assert_ok(ce_snapshot_restore(without));
        assert_int_equal(ce_map_instance_get_cell(room, layer, 3, 0), 1);

        assert_ok(ce_snapshot_restore(with));
        assert_int_equal(ce_map_instance_get_cell(room, layer, 3, 0), 0);
        assert_ok(ce_scene_advance(scene, 5));
        assert_ok(ce_snapshot_restore(without));
        assert_ok(ce_scene_advance(scene, 100));
        assert_int_equal(ce_map_instance_get_time(room), 5);
        assert_ok(ce_snapshot_restore(with));
    }
    rig_end();
}

static void the_terrain_of_a_map_comes_and_goes(void **state) {
    rig_begin(&(rig_desc){0});
    ce_physics *world;
    ce_map_terrain *terrain;
    ce_map_instance *level = circus_load_map();
    const ce_map_layer *layer = ce_map_instance_get_map(level)->layers;
    assert_ok(ce_physics_create(rig.context, &(ce_physics_desc){.by_hand = true}, &world));
    ce_snapshot *bare = TAKE(ce_snapshot_of_physics(world));
    assert_ok(
        ce_map_terrain_create(world, level, &(ce_map_terrain_desc){"L", .solid = true}, &terrain));
    const size_t edges = ce_physics_get_status(world).terrain_edges;
    ce_snapshot *built = TAKE(ce_snapshot_of_physics(world));

    assert_ok(ce_map_instance_set_cell(level, layer, 3, 0, 1));
    ce_map_instance_edit_look(level, layer)->offset.x = 5;
    assert_ok(ce_snapshot_restore(bare));
    assert_int_equal(ce_physics_get_status(world).terrain_edges, 0);
    assert_fails(ce_map_terrain_update(terrain), CE_ERROR_STALE_HANDLE, "snapshot");
    assert_ok(ce_map_terrain_destroy(terrain));
    ce_map_instance_destroy(level);

    assert_ok(ce_snapshot_restore(built));
    assert_ok(ce_map_terrain_update(terrain));
    assert_int_equal(ce_physics_get_status(world).terrain_edges, edges);
    assert_true(!ce_map_instance_get_cell(level, layer, 3, 0) &&
                ce_map_instance_get_look(level, layer).offset.x == 0);
    rig_end();
}

static void clips_text_and_followers_come_back_after_all_was_let_go(void **state) {
    theatre_begin(NULL);
    const ce_animation_sheet *sheet;
    ce_animation *walk;
    assert_ok(props_load_sheet(rig.context, &sheet));
    assert_ok(ce_animation_create_clip(
        scene, &(ce_clip_animation_desc){&sheet->all, .travel.distance = {40, 0}}, &walk));
    const ce_node hero = add_node((ce_node_desc){"hero"}),
                  label = add_node((ce_node_desc){.parent = hero});
    assert_ok(ce_node_set_text(scene, label, "Hi", NULL));
    assert_ok(ce_node_play(scene, hero, walk, NULL));
    ce_follower *follower;
    assert_ok(ce_follower_create(scene, &(ce_follower_desc){hero, .lag_seconds = 0.2f}, &follower));
    rig_step(13);
    ce_snapshot *snapshot = TAKE(ce_snapshot_of_scene(scene));
    float places[2];
    ce_sprite sprites[2];
    for (int i = 0; i < 2; i++) {
        theatre.follower = follower;
        rig_step(9);
        assert_int_equal(theatre.counts.drawn, 2);
        places[i] = ce_follower_get_camera(follower).position.x;
        assert_ok(ce_node_get_sprite(scene, hero, &sprites[i]));
        theatre.follower = NULL;
        ce_follower_destroy(follower);
        ce_animation_release(walk);
        if (i == 0) ce_animation_sheet_destroy(sheet);
        assert_ok(ce_node_destroy(scene, hero));
        rig_step(5);
        assert_int_equal(theatre.counts.drawn, 0);
        assert_ok(ce_snapshot_restore(snapshot));
    }
    assert_true(places[0] > 1 && places[1] == places[0]);
    assert_int_equal(sprites[1].source.x, sprites[0].source.x);
    ce_node found;
    assert_ok(ce_node_find(scene, (ce_node){0}, "hero", &found));
    rig_end();
}

static void saving_and_restoring_allocate_nothing_once_warm(void **state) {
    circus_begin(1, true);
    assert_ok(circus_play_to(game, 50));
    ce_snapshot *snapshot = take_all();
    for (int round = 0; round < 4; round++) {
        assert_ok(circus_play_to(game, 80));
        const long long requests = rig.heap.requests;
        assert_ok(ce_snapshot_restore(snapshot));
        assert_ok(ce_snapshot_save(snapshot));
        if (round >= 2) assert_int_equal(rig.heap.requests, requests);
    }
    rig_end();
}

static void terrain_is_shared_and_not_copied(void **state) {
    rig_begin(&(rig_desc){0});
    ce_physics *world;
    ce_terrain terrain;
    assert_ok(ce_physics_create(rig.context, &(ce_physics_desc){.by_hand = true}, &world));
    for (int i = 0; i < 20000; i++) {
        const ce_vec2 points[] = {{i * 20.0f, 0}, {i * 20.0f + 9, 0}, {i * 20.0f, 9}};
        assert_ok(ce_terrain_create(world, &(ce_terrain_piece){points, 3}, 1, &terrain));
    }
    ce_snapshot *first = TAKE(ce_snapshot_of_physics(world));
    assert_ok(ce_terrain_destroy(world, terrain));
    const long long bytes = rig.heap.live_bytes;
    TAKE(ce_snapshot_of_physics(world));
    assert_in_range(rig.heap.live_bytes - bytes, 0, 30000);
    assert_ok(ce_snapshot_restore(first));
    assert_int_equal(ce_physics_get_status(world).terrain_edges, 60000);
    rig_end();
}

static void any_allocation_may_fail(void **state) {
    circus_begin(1, true);
    assert_ok(circus_play_to(game, 20));
    ce_snapshot *start = take_all();
    assert_ok(circus_play_to(game, 40));
    const uint64_t wanted = game->hash;
    const ce_snapshot_part parts[] = {ce_snapshot_of_physics(game->world),
                                      ce_snapshot_of_scene(game->scene),
                                      ce_snapshot_of_bytes(game, sizeof *game)};
    int refused = 0;
    for (ce_result result = CE_ERROR_MEMORY; result != CE_OK;) {
        assert_ok(ce_snapshot_restore(start));
        assert_ok(circus_play_to(game, 30));
        ce_snapshot *snapshot;
        rig.heap.refuse_request = rig.heap.requests + ++refused;
        result = ce_snapshot_create(rig.context, parts, 3, &snapshot);
        if (result == CE_OK) result = ce_snapshot_save(snapshot);
        rig.heap.refuse_request = 0;
        if (result != CE_OK) assert_int_equal(result, CE_ERROR_MEMORY);
        if (result != CE_OK && snapshot)
            assert_fails(ce_snapshot_restore(snapshot), CE_ERROR_STATE, "nothing");
        if (snapshot && refused % 2) assert_ok(ce_snapshot_save(snapshot));
        if (snapshot && refused % 2) assert_ok(ce_snapshot_restore(snapshot));
        assert_ok(circus_play_to(game, 40));
        assert_int_equal(game->hash, wanted);
        ce_snapshot_destroy(snapshot);
    }
    assert_true(refused > 30);
    rig_end();
}

static void a_restore_that_is_refused_memory_changes_nothing(void **state) {
    circus_begin(1, true);
    ce_snapshot *snapshot = take_all();
    assert_ok(circus_play_to(game, 30));
    const uint64_t hash = ce_physics_hash(game->world);
    int failures = 0;
    for (;; failures++) {
        rig.heap.refuse_request = rig.heap.requests + 2;
        if (ce_snapshot_restore(snapshot) == CE_OK) break;
        assert_true(game->ticks == 30 && ce_physics_hash(game->world) == hash);
    }
    rig.heap.refuse_request = 0;
    assert_true(failures > 10 && game->ticks == 0);
    rig_end();
}

static ce_result save_too_early(void *self, ce_physics *world) {
    return ce_snapshot_save(*(ce_snapshot **)self);
}

static void misuse_is_refused_by_name(void **state) {
    ce_physics *world;
    ce_snapshot *snapshot;
    assert_fails(ce_snapshot_create(NULL, &(ce_snapshot_part){0}, 1, &snapshot), CE_ERROR_ARGUMENT,
                 "part 0");
    ce_snapshot_part part = ce_snapshot_of_physics(NULL);
    assert_fails(ce_snapshot_create(NULL, &part, 1, &snapshot), CE_ERROR_ARGUMENT, "world");
    assert_ok(ce_physics_create(
        NULL, &(ce_physics_desc){.after_step = save_too_early, .self = &snapshot}, &world));
    part = ce_snapshot_of_physics(world);
    assert_ok(ce_snapshot_create(NULL, &part, 1, &snapshot));
    assert_fails(ce_snapshot_restore(snapshot), CE_ERROR_STATE, "nothing");
    assert_fails(ce_physics_step(world), CE_ERROR_STATE, "after_step");
    ce_snapshot_destroy(snapshot);
    assert_ok(ce_physics_destroy(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_on_as_it_did_from_any_snapshot_in_any_order),
        cmocka_unit_test(old_handles_come_back_and_later_ones_never_do),
        cmocka_unit_test(a_world_or_a_scene_goes_back_alone_and_nodes_stay_with_their_bodies),
        cmocka_unit_test(a_node_stays_with_the_body_of_a_world_that_is_left_out),
        cmocka_unit_test(a_map_that_only_a_snapshot_shows_is_not_the_scenes),
        cmocka_unit_test(the_terrain_of_a_map_comes_and_goes),
        cmocka_unit_test(clips_text_and_followers_come_back_after_all_was_let_go),
        cmocka_unit_test(saving_and_restoring_allocate_nothing_once_warm),
        cmocka_unit_test(terrain_is_shared_and_not_copied),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_restore_that_is_refused_memory_changes_nothing),
        cmocka_unit_test(misuse_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
