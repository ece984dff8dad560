/* A whole game of scene, clips, map and physics, in each run mode and with each allocation refused.
 * Nothing here asserts within a hook, which may be on another thread. */
#include "modules/scene/props.h"
#include "modules/scene/theatre.h"

#include <ce/physics.h>

enum {
    WALKERS = 2,
    CRATES = 3
};

static const char level[] =
    "<map orientation='orthogonal' width='20' height='3' tilewidth='8' "
    "tileheight='8'>" PROPS_TILESET
    "<tile id='1'><objectgroup><object x='0' y='8'><polygon points='0,0 8,-8 8,0'/></object>"
    "</objectgroup></tile></tileset><layer name='L' width='20' height='3'><data encoding='csv'>"
    "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,"
    "1,0,0,0,0,0,0,0,0,0,0,0,0,0,2,1,2147483650,0,0,1,"
    "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer></map>";

static struct {
    const ce_map *map;
    const ce_animation_sheet *sheet;
    ce_map_instance *instance;
    ce_physics *world;
    ce_animation *gaits[2];
    ce_character walkers[WALKERS];
    ce_body crates[CRATES];
    ce_node nodes[WALKERS + CRATES];
    uint64_t seed, hash, contacts;
    double walked, last_x;
    long long requests_before; /* Those of the loaders have tests of their own. */
} game;

static ce_result drop_crate(int i) {
    CE_TRY(ce_body_destroy(game.world, game.crates[i]));
    const ce_body_desc desc = {.position = {between(&game.seed, 20, 140), -20},
                               .spin = 2,
                               .collider.shape = ce_physics_box(5, 4)};
    CE_TRY(ce_body_create(game.world, &desc, &game.crates[i]));
    return ce_body_bind(game.world, game.crates[i], scene, game.nodes[WALKERS + i]);
}

static ce_result add_actors(void) {
    const ce_sprite sprite = ce_animation_sheet_sprite(game.sheet, 0, (ce_vec2){0}, 0);
    for (int i = 0; i < WALKERS + CRATES; i++) {
        CE_TRY(ce_node_create(scene, &(ce_node_desc){.order.y_sort = true}, &game.nodes[i]));
        CE_TRY(ce_node_set_sprite(scene, game.nodes[i], &sprite));
    }
    for (int i = 0; i < WALKERS; i++) {
        const ce_clip_animation_desc gait = {&game.sheet->all,
                                             &(ce_frame_cue){1, "foot"},
                                             1,
                                             {.pivot = true, .distance = {i ? 30 : 11}}};
        CE_TRY(ce_animation_create_clip(scene, &gait, &game.gaits[i]));
        const ce_character_desc desc = ce_character_at((ce_vec2){i ? 90 : 30, 16}, (ce_vec2){6, 8});
        CE_TRY(ce_character_create(game.world, &desc, &game.walkers[i]));
        CE_TRY(ce_character_bind(game.world, game.walkers[i], scene, game.nodes[i]));
        CE_TRY(ce_node_play(scene, game.nodes[i], game.gaits[i], NULL));
    }
    for (int i = 0; i < CRATES; i++) CE_TRY(drop_crate(i));
    return ce_follower_create(scene, &(ce_follower_desc){game.nodes[0]}, &theatre.follower);
}

static ce_result init(ce_context *context) {
    CE_TRY(props_load_map(context, level, &game.map));
    CE_TRY(props_load_sheet(context, &game.sheet));
    CE_TRY(ce_map_instance_create(game.map, &game.instance));
    game.requests_before = rig.heap.requests;
    CE_TRY(ce_physics_create(context, NULL, &game.world));
    CE_TRY(ce_scene_add_map(scene, game.instance,
                            &(ce_scene_map_desc){.stage = "L", .y_sort = true}, NULL));
    CE_TRY(ce_map_terrain_create(game.world, game.instance,
                                 &(ce_map_terrain_desc){"L", .solid = true}, NULL));
    return add_actors();
}

static ce_result update(ce_tick *tick) {
    size_t count = 0;
    const ce_animation_event *events = ce_scene_get_events(scene, &count);
    for (size_t i = 0; i < count; i++) {
        CE_TRY(ce_node_play(scene, events[i].node, game.gaits[test_random(&game.seed, 2)],
                            &(ce_play_desc){0.1, 0.11}));
        if (test_random(&game.seed, 4) == 0)
            CE_TRY(ce_node_set_flips(scene, events[i].node, test_random(&game.seed, 2)));
    }
    if (tick->index % 200 == 3) {
        CE_TRY(drop_crate((int)test_random(&game.seed, CRATES)));
        CE_TRY(ce_map_instance_set_cell(game.instance, game.map->layers, 18, 1,
                                        test_random(&game.seed, 2)));
    }
    for (int i = 0; i < WALKERS + CRATES; i++) {
        ce_pose poses[2];
        CE_TRY(ce_node_get_shown_pose(scene, game.nodes[i], &poses[0], &poses[1]));
        game.hash = hash_bytes(game.hash, poses, sizeof poses);
        if (i > 0) continue;
        if (tick->index > 0) game.walked += fabs(poses[0].position.x - game.last_x);
        game.last_x = poses[0].position.x;
    }
    game.hash ^= ce_physics_hash(game.world);
    game.contacts += ce_physics_get_contacts(game.world).count;
    return CE_OK;
}

/* On platform, which in concurrent mode is not the thread that made them. */
static ce_result deinit(void *self, ce_context *context) {
    (void)self, (void)context;
    CE_TRY(ce_physics_destroy(game.world));
    ce_map_instance_destroy(game.instance);
    ce_map_release(game.map);
    ce_animation_sheet_destroy(game.sheet);
    CE_TRY(ce_scene_destroy(scene));
    scene = NULL;
    return CE_OK;
}

static ce_result run(test_theatre settings) {
    memset(&game, 0, sizeof game);
    settings.init = init;
    settings.update = update;
    theatre_set(&settings);
    theatre.rig.hooks.deinit_simulation = NULL;
    theatre.rig.hooks.deinit_platform = deinit;
    ce_result result = rig_create(&theatre.rig);
    if (result == CE_OK) result = ce_runtime_run(rig.runtime);
    rig_destroy();
    return result;
}

typedef struct display {
    atomic_llong now_ns;
    int64_t period_ns;
} display;

static int64_t read_display(void *user) {
    return ((display *)user)->now_ns;
}

static void refresh(void *user, int64_t step_ns) {
    (void)step_ns;
    display *shown = user;
    shown->now_ns += shown->period_ns;
}

static void state_is_equal_in_every_mode_with_any_workers_and_display(void **state) {
    (void)state;
    const struct {
        ce_run_mode mode;
        int workers, hertz;
    } runs[] = {{CE_RUN_SEQUENTIAL, 1, 144}, {CE_RUN_SEQUENTIAL, 4, 7}, {CE_RUN_CONCURRENT, 2, 24}};
    uint64_t first = 0;
    for (size_t i = 0; i < CE_COUNT_OF(runs); i++) {
        display shown = {0, CE_SECOND / runs[i].hertz};
        assert_ok(run((test_theatre){.rig = {.context = {.worker_count = runs[i].workers,
                                                         .clock = {read_display, refresh, &shown}},
                                             .runtime = {runs[i].mode, .tick_limit = STEPS}},
                                     .draw.parallel_from = i == 1 ? 2 : 0}));
        if (i == 0) first = game.hash;
        assert_in_range((uint64_t)game.walked, STEPS / 10, 2 * STEPS);
        assert_in_range(game.contacts, STEPS / 50, 10 * STEPS);
        assert_int_equal(game.hash, first);
    }
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    test_theatre settings = {.rig.runtime.tick_limit = 8};
    assert_ok(run(settings));
    const uint64_t whole = game.hash;
    const long long first = game.requests_before;
    int failures = 0;
    for (long long left = rig.heap.requests; left > first; left--) {
        settings.rig.refuse_request = left;
        const ce_result result = run(settings);
        failures += result != CE_OK;
        assert_true(result == CE_OK ? game.hash == whole : result == CE_ERROR_MEMORY);
    }
    assert_true(failures > 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_is_equal_in_every_mode_with_any_workers_and_display),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
