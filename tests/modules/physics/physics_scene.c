/* Scenes, clips, maps and physics in one run. */
#include "modules/scene/props.h"
#include "modules/scene/theatre.h"

#include <ce/physics.h>

static ce_physics *world;
static const ce_animation_sheet *sheet;
static ce_character walker;
static ce_node hero;
static int64_t now_ns;

static int64_t read_clock(void *user) {
    (void)user;
    return now_ns;
}

static void pass_time(int64_t ns) {
    now_ns += ns;
    rig_step(1);
}

static ce_body add_box(ce_body_type type, ce_vec2 position, ce_vec2 size) {
    const ce_body_desc desc = {type, position, .collider.shape = ce_physics_box(size.x, size.y)};
    ce_body body;
    assert_ok(ce_body_create(world, &desc, &body));
    return body;
}

static ce_result create_world(ce_context *context) {
    return ce_physics_create(context, &(ce_physics_desc){.step_ns = 20 * CE_MILLISECOND}, &world);
}

/* The floor is at y = 0, and physics steps every 20 ms. */
static void begin(test_theatre settings) {
    settings.rig.context.clock.now = read_clock;
    settings.init = create_world;
    now_ns = 0;
    theatre_begin(&settings);
    assert_ok(props_load_sheet(rig.context, &sheet));
    add_box(CE_BODY_STATIC, (ce_vec2){0, 10}, (ce_vec2){4000, 20});
    const ce_character_desc desc = ce_character_at((ce_vec2){0, 0}, (ce_vec2){8, 16});
    assert_ok(ce_character_create(world, &desc, &walker));
    hero = add_node((ce_node_desc){0});
    assert_ok(ce_character_bind(world, walker, scene, hero));
}

static void end(void) {
    ce_animation_sheet_destroy(sheet);
    assert_ok(ce_runtime_end(rig.runtime));
    assert_ok(ce_physics_destroy(world));
    rig_destroy();
}

/* A loop takes 400 ms. */
static void play(ce_node node, int repeat, ce_clip_travel travel) {
    ce_clip clip = sheet->all;
    clip.repeat = repeat;
    ce_animation *walk = NULL;
    assert_ok(
        ce_animation_create_clip(scene, &(ce_clip_animation_desc){&clip, .travel = travel}, &walk));
    assert_ok(ce_node_play(scene, node, walk, NULL));
}

static ce_vec2 feet(void) {
    ce_character_state state;
    assert_ok(ce_character_get_state(world, walker, &state));
    return state.poses.current.position;
}

/* Fixed steps of several lengths, then variable timing, then catching up after stalls. */
static const int64_t steps_ms[] = {20, 3, 10, 25, 100, 1000, 0, 20};

static void begin_timing(size_t i) {
    test_theatre settings = {.step_ns = steps_ms[i] * CE_MILLISECOND, .variable = !steps_ms[i]};
    if (i + 1 == CE_COUNT_OF(steps_ms)) {
        settings.rig.runtime.timing.recovery = CE_RECOVERY_CATCH_UP;
        settings.rig.runtime.timing.max_steps = 2;
    }
    begin(settings);
}

static int64_t next_time(size_t i, uint64_t *seed) {
    if (i + 2 < CE_COUNT_OF(steps_ms)) return steps_ms[i] * CE_MILLISECOND;
    return CE_MILLISECOND +
           test_random(seed, test_random(seed, 5) ? 15 * CE_MILLISECOND : 75 * CE_MILLISECOND);
}

static void a_walk_covers_exactly_the_clips_distance_in_any_timing(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * CE_COUNT_OF(steps_ms); i++) {
        begin_timing(i / 2);
        play(hero, 7, (ce_clip_travel){.pivot = true, .stepped = i % 2});
        while (now_ns < 3000 * CE_MILLISECOND) pass_time(next_time(i / 2, &seed));
        assert_at(feet(), 7 * 8 - 1, 0);
        assert_at(world_of(hero).position, 7 * 8 - 1, 0);
        assert_at(shown_of(hero).position, 7 * 8 - 1, 0);
        end();
    }
}

static void with_equal_steps_the_request_is_met_in_its_own_step(void **state) {
    (void)state;
    begin_timing(0);
    play(hero, 0, (ce_clip_travel){.distance = {40, 0}});
    for (int i = 1; i <= 50; i++) {
        pass_time(20 * CE_MILLISECOND);
        assert_at(shown_of(hero).position, 2 * i, 0);
        assert_at(previous_of(hero).position, 2 * i - 2, 0);
    }
    end();
}

static int64_t simulated_ns;
static int even_updates;

static ce_result check_pace(ce_tick *tick) {
    static float last_x, last_seconds;
    const float way = shown_of(hero).position.x - last_x, seconds = last_seconds;
    last_x = shown_of(hero).position.x;
    last_seconds = tick->delta_seconds;
    simulated_ns = tick->time_ns;
    if (tick->time_ns < 4000 * CE_MILLISECOND) return CE_OK;
    assert_near(way, 100 * seconds, 0.1);
    even_updates++;
    return CE_OK;
}

static void an_even_walk_shows_at_an_even_pace_in_any_timing(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t i = 0; i < CE_COUNT_OF(steps_ms); i++) {
        begin_timing(i);
        theatre.update = check_pace;
        even_updates = 0;
        play(hero, 0, (ce_clip_travel){.distance = {40, 0}});
        while (now_ns < 6000 * CE_MILLISECOND) pass_time(next_time(i, &seed));
        assert_true(even_updates > 2);
        const double behind = (double)simulated_ns / 1e7 - shown_of(hero).position.x;
        assert_near(behind, 1, 1.001); /* By no more than a step. */
        end();
    }
}

static void against_a_wall_body_and_sprite_stop_and_store_nothing_up(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (size_t i = 0; i < CE_COUNT_OF(steps_ms); i++) {
        begin_timing(i);
        const ce_body wall = add_box(CE_BODY_STATIC, (ce_vec2){-31, -20}, (ce_vec2){2, 40});
        assert_ok(ce_node_set_flips(scene, hero, CE_FLIP_X));
        play(hero, 4, (ce_clip_travel){.distance = {160, 0}});
        while (now_ns < 2000 * CE_MILLISECOND) {
            pass_time(next_time(i, &seed));
            assert_true(shown_of(hero).position.x >= -26.001f);
            if (now_ns >= 1000 * CE_MILLISECOND) assert_at(shown_of(hero).position, -26, 0);
        }
        assert_ok(ce_body_destroy(world, wall));
        pass_time(1000 * CE_MILLISECOND);
        assert_at(feet(), -26, 0);
        assert_at(previous_of(hero).position, -26, 0);
        end();
    }
}

static void a_body_takes_its_node_along_and_teleports_with_no_streak(void **state) {
    (void)state;
    begin((test_theatre){.step_ns = 5 * CE_MILLISECOND});
    const ce_body crate = add_box(CE_BODY_DYNAMIC, (ce_vec2){50, -90}, (ce_vec2){8, 8});
    const ce_node node = add_node((ce_node_desc){.parent = hero});
    assert_ok(ce_body_set_spin(world, crate, 3));
    assert_ok(ce_body_bind(world, crate, scene, node));
    assert_at(previous_of(node).position, 50, -90);
    ce_body_state body;
    for (int i = 0; i < 600; i++) {
        pass_time(5 * CE_MILLISECOND);
        assert_ok(ce_body_get_state(world, crate, &body));
        assert_at(shown_of(node).position, body.poses.drawn.position.x,
                  body.poses.drawn.position.y);
        assert_near(previous_of(node).position.y, body.poses.drawn_before.position.y, 1e-4);
        assert_near(world_of(node).rotation, body.poses.current.rotation, 0);
    }
    assert_true(body.asleep);
    assert_int_equal(theatre.counts.placed, 0);
    assert_ok(ce_body_teleport(world, crate, (ce_physics_pose){{300, -50}}));
    assert_at(previous_of(node).position, 300, -50);
    assert_ok(ce_character_teleport(world, walker, (ce_vec2){-70, 0}));
    assert_at(previous_of(hero).position, -70, 0);
    end();
}

static void an_animated_platform_carries_its_rider_and_a_pause_drops_motion(void **state) {
    (void)state;
    begin((test_theatre){.step_ns = 7 * CE_MILLISECOND});
    const ce_node lift = add_node((ce_node_desc){0});
    assert_ok(ce_body_bind(world, add_box(CE_BODY_KINEMATIC, (ce_vec2){0, -48}, (ce_vec2){30, 4}),
                           scene, lift));
    assert_ok(ce_character_teleport(world, walker, (ce_vec2){0, -50}));
    pass_time(28 * CE_MILLISECOND);
    play(lift, 1, (ce_clip_travel){.distance = {33, -10}});
    for (int i = 0; i < 70; i++) pass_time(7 * CE_MILLISECOND);
    assert_at(world_of(lift).position, 33, -58);
    assert_near(feet().x, 33, 0.01);

    assert_ok(ce_physics_set_paused(world, true));
    play(lift, 1, (ce_clip_travel){.distance = {50, 0}});
    for (int i = 0; i < 70; i++) pass_time(7 * CE_MILLISECOND);
    assert_ok(ce_physics_set_paused(world, false));
    pass_time(35 * CE_MILLISECOND);
    assert_at(world_of(lift).position, 33, -58);
    end();
}

static bool is_driven(ce_node node) {
    ce_node_info info;
    assert_ok(ce_node_get_info(scene, node, &info));
    return info.driven;
}

static int first;

static ce_result part_them(ce_tick *tick) {
    if (tick->index != 1) return CE_OK;
    if (first == 0) return ce_node_destroy(scene, hero);
    if (first == 1) {
        CE_TRY(ce_scene_destroy(scene));
        return ce_scene_create(tick->context, NULL, &scene);
    }
    if (first == 2) return ce_character_bind(world, walker, NULL, (ce_node){0});
    if (first == 3) return ce_character_destroy(world, walker);
    CE_TRY(ce_physics_destroy(world));
    world = NULL;
    return CE_OK;
}

static void either_side_may_go_first(void **state) {
    (void)state;
    for (first = 0; first < 5; first++) {
        begin((test_theatre){.step_ns = 20 * CE_MILLISECOND, .update = part_them});
        play(hero, 0, (ce_clip_travel){.distance = {40, 0}});
        for (int i = 0; i < 2; i++) pass_time(20 * CE_MILLISECOND);
        assert_int_equal(ce_character_get_node(world, walker).id, 0);
        if (first <= 2) assert_at(feet(), 2, 0);
        if (first >= 2) assert_at(world_of(hero).position, 4, 0); /* It travels by itself again. */
        end();
    }
}

static void a_new_binding_ends_the_old_on_both_sides(void **state) {
    (void)state;
    begin_timing(0);
    const ce_node other = add_node((ce_node_desc){0});
    const ce_body post = add_box(CE_BODY_STATIC, (ce_vec2){90, -9}, (ce_vec2){2, 2});
    assert_fails(ce_character_bind(world, walker, scene, (ce_node){1}), CE_ERROR_FOREIGN_HANDLE,
                 "node");
    assert_fails(ce_body_bind(world, post, NULL, hero), CE_ERROR_ARGUMENT, "scene");
    assert_int_equal(ce_physics_take_error(world), CE_ERROR_FOREIGN_HANDLE);
    rig.expects_complaints = true;
    assert_int_equal(ce_character_get_node(world, walker).id, hero.id);
    for (int i = 0; i < 2; i++) assert_ok(ce_character_bind(world, walker, scene, other));
    assert_false(is_driven(hero));
    play(other, 0, (ce_clip_travel){.distance = {40, 0}});
    pass_time(20 * CE_MILLISECOND);
    assert_ok(ce_body_bind(world, post, scene, other));
    pass_time(20 * CE_MILLISECOND);
    assert_at(feet(), 2, 0);
    assert_at(world_of(other).position, 90, -9);
    assert_int_equal(ce_body_get_node(world, post).id, other.id);
    assert_ok(ce_body_destroy(world, post));
    assert_false(is_driven(other));
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_covers_exactly_the_clips_distance_in_any_timing),
        cmocka_unit_test(with_equal_steps_the_request_is_met_in_its_own_step),
        cmocka_unit_test(an_even_walk_shows_at_an_even_pace_in_any_timing),
        cmocka_unit_test(against_a_wall_body_and_sprite_stop_and_store_nothing_up),
        cmocka_unit_test(a_body_takes_its_node_along_and_teleports_with_no_streak),
        cmocka_unit_test(an_animated_platform_carries_its_rider_and_a_pause_drops_motion),
        cmocka_unit_test(either_side_may_go_first),
        cmocka_unit_test(a_new_binding_ends_the_old_on_both_sides),
    };
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
