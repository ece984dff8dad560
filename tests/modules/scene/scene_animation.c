#include "theatre.h"

#include "modules/scene/source.h"

static ce_node hero, arm;

static void begin_with_hero(void) {
    theatre_begin(NULL);
    hero = add_node((ce_node_desc){"hero"});
    arm = add_node((ce_node_desc){"arm", hero, {2, 3}});
}

static ce_animation *add_pose(ce_track_channel channel, float value) {
    const ce_track track = TRACK("arm", channel, {0, value});
    return add_animation((ce_animation_desc){.tracks = &track, 1, .seconds = 1, .loops = true});
}

static ce_play_info play_info(void) {
    ce_play_info info;
    assert_ok(ce_node_get_play_info(scene, hero, &info));
    return info;
}

static void eases_run_unbroken_from_zero_to_one(void **state) {
    (void)state;
    for (ce_ease ease = CE_EASE_LINEAR; ease < CE_EASE_COUNT; ease++) {
        double most = 0;
        for (int i = 0; i < 1000 && ease != CE_EASE_HOLD; i++) {
            most = fmax(most, ce_ease_apply(ease, (i + 1) / 1e3));
            assert_near(ce_ease_apply(ease, (i + 1) / 1e3), ce_ease_apply(ease, i / 1e3),
                        ease == CE_EASE_ELASTIC ? 0.018 : 0.006);
        }
        const double beyond[CE_EASE_COUNT] = {
            [CE_EASE_HOLD] = -1, [CE_EASE_BACK] = 0.1, [CE_EASE_ELASTIC] = 0.336};
        assert_near(most, 1 + beyond[ease], 1e-3);
    }
    assert_near(ce_ease_apply(CE_EASE_BACK_IN, 0.42), -0.1, 1e-4);
    assert_near(ce_ease_apply(CE_EASE_IN, 0.5), 0.125, 0);
    assert_near(ce_ease_apply(CE_EASE_OUT, 0.5), 0.875, 0);
    assert_near(ce_ease_apply(CE_EASE_SINE, 1.0 / 3), 0.25, 1e-12);
}

static void tracks_pose_a_rig_and_hold_at_the_end(void **state) {
    (void)state;
    begin_with_hero();
    const ce_track tracks[] = {TRACK("arm", CE_TRACK_ROTATION, {0, 1}, {0.1, 11}),
                               TRACK("arm", CE_TRACK_X, {0.02, 0, CE_EASE_IN}, {0.08, 8})};
    const ce_animation_cue cue = {0.1, "done"};
    ce_animation *swing = add_animation((ce_animation_desc){"swing", tracks, 2, &cue, 1});
    assert_ok(ce_node_play(scene, hero, swing, NULL));
    ce_animation_release(swing);
    assert_at(world_of(arm).position, 0, 3);
    size_t events = 0, count = 0;
    for (int step = 1; step <= 20; step++) {
        rig_step(1);
        assert_ok(ce_node_play(scene, hero, swing, NULL));
        assert_near(world_of(arm).rotation, 1 + fmin(step, 10), 1e-5);
        assert_near(previous_of(arm).rotation, fmin(step, 11), 1e-5);
        if (step == 5) assert_at(world_of(arm).position, 1, 3);
        assert_int_equal(play_info().finished, step >= 10);
        ce_scene_get_events(scene, &count);
        events += count;
    }
    assert_int_equal(events, 1);
    assert_int_equal(scene->playing.count, 0);
    assert_ok(ce_node_play(scene, hero, swing, &(ce_play_desc){0, 0.05, .restart = true}));
    assert_near(world_of(arm).rotation, 6, 1e-5);
    assert_ok(ce_node_stop(scene, hero, 0));
    assert_at(world_of(arm).position, 2, 3);
    assert_null(play_info().animation);
    rig_end();
}

static void a_fade_blends_and_returns_what_it_drops_to_rest(void **state) {
    (void)state;
    begin_with_hero();
    assert_ok(ce_node_play(scene, hero, add_pose(CE_TRACK_X, 12), NULL));
    assert_ok(ce_node_play(scene, hero, add_pose(CE_TRACK_Y, 23), &(ce_play_desc){0.1}));
    rig_step(3);
    assert_at(local_of(arm).position, 9, 9);
    assert_true(play_info().fading);
    rig_step(7);
    assert_at(local_of(arm).position, 2, 23);
    assert_false(play_info().fading);
    assert_ok(ce_node_set_position(scene, arm, (ce_vec2){50, 0}));
    rig_step(1);
    assert_at(local_of(arm).position, 50, 23);

    assert_ok(ce_node_play(scene, hero, add_pose(CE_TRACK_ROTATION, 3), NULL));
    assert_ok(ce_node_play(scene, hero, add_pose(CE_TRACK_ROTATION, -3), &(ce_play_desc){0.1}));
    rig_step(5);
    assert_near(local_of(arm).rotation, CE_PI, 1e-5);
    assert_ok(ce_node_destroy(scene, arm));
    rig_step(6);
    rig_end();
}

static void a_fade_that_is_interrupted_does_not_pop(void **state) {
    (void)state;
    begin_with_hero();
    ce_animation *poses[] = {add_pose(CE_TRACK_X, 100), add_pose(CE_TRACK_X, 0)};
    for (int i = 0; i < 200; i++) {
        const float before = local_of(arm).position.x;
        assert_ok(ce_node_play(scene, hero, poses[i % 2], &(ce_play_desc){0.5}));
        assert_near(local_of(arm).position.x, before, 1e-3);
        rig_step(1 + i % 3);
        assert_near(local_of(arm).position.x, before, 6.001);
    }
    rig_step(50);
    assert_at(local_of(arm).position, 0, 3);
    rig_end();
}

static void a_break_in_a_track_does_not_glide(void **state) {
    (void)state;
    begin_with_hero();
    const ce_track tracks[] = {
        TRACK("arm", CE_TRACK_X, {0, 0}, {0.1, 100}),
        TRACK("arm", CE_TRACK_Y, {0, 0, CE_EASE_HOLD}, {0.05, 50}, {0.1, 0})};
    assert_ok(ce_node_play(
        scene, hero, add_animation((ce_animation_desc){.tracks = tracks, 2, .loops = true}), NULL));
    rig_step(5);
    assert_at(previous_of(arm).position, 40, 50);
    rig_step(5);
    assert_at(previous_of(arm).position, 0, 10);
    rig_end();
}

/* A stand-in for a sprite clip: it changes cell each 20 ms, and has no channels to blend. */
static void show_cell(const void *sprite, ce_scene *in, cei_scene_node *node, int64_t time_ns) {
    ce_sprite shown = *(const ce_sprite *)sprite;
    shown.cell = (int)(time_ns / 20000000 % 4);
    assert_ok(ce_node_set_sprite(in, cei_node_handle(in, cei_node_slot(in, node)), &shown));
}

static cei_distance travel_by_cell(const void *self, int64_t time_ns) {
    (void)self;
    return (cei_distance){3 * floor((double)time_ns / 2e7), 0};
}

static void another_kind_of_source_gets_time_travel_and_fades(void **state) {
    (void)state;
    begin_with_hero();
    ce_sprite sprite = ce_sprite_cell((ce_sheet){0}, 0, (ce_vec2){0}), shown;
    assert_ok(ce_sheet_create(rig.context, rig_texture(8, 2, ce_color_hex(0)),
                              &(ce_sheet_desc){.cell_width = 2}, &sprite.sheet));
    static const cei_animation_source_kind kind = {.travel = travel_by_cell, .show = show_cell};
    assert_ok(cei_node_play(scene, hero,
                            &(cei_animation_source){&kind, &sprite, "cells", INT64_MAX}, NULL));
    rig_step(14);
    assert_ok(ce_node_get_sprite(scene, hero, &shown));
    assert_int_equal(shown.cell, 3);
    assert_at(world_of(hero).position, 21, 0);
    assert_ok(ce_node_stop(scene, hero, 0.02));
    rig_step(10);
    assert_at(world_of(hero).position, 21.75, 0);
    rig_end();
}

static void bad_animations_are_refused_by_name(void **state) {
    (void)state;
    begin_with_hero();
    const struct {
        ce_track tracks[2];
        const char *cause;
    } cases[] = {
        {{TRACK(NULL, CE_TRACK_X, {1, 0}, {1, 1})}, "'bad': track 0: key 1 is not later"},
        {{TRACK(NULL, CE_TRACK_X, {-1, 0})}, "-1 seconds"},
        {{TRACK(NULL, CE_TRACK_X, {0, NAN})}, "not finite"},
        {{TRACK("arm", CE_TRACK_TRAVEL_X, {0, 0})}, "not 'arm'"},
        {{TRACK(NULL, CE_TRACK_X, {0, 0})}, "track 1: it has no keys"},
        {{TRACK(NULL, CE_TRACK_X, {0, 0}), TRACK(NULL, CE_TRACK_TRAVEL_Y, {0, 0})}, "child's"},
        {{TRACK(NULL, CE_TRACK_X, {0, 0}), TRACK(NULL, CE_TRACK_Y, {3, 0})}, "cue at 3"}};
    ce_animation *made = NULL;
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const ce_animation_desc desc = {"bad", cases[i].tracks, 2, .seconds = 2};
        assert_fails(ce_animation_create(scene, &desc, &made), CE_ERROR_ARGUMENT, cases[i].cause);
    }
    ce_animation *kept = add_pose(CE_TRACK_X, 7);
    assert_ok(ce_node_play(scene, hero, kept, NULL));
    const ce_track tracks[] = {TRACK("arm", CE_TRACK_Y, {0, 0}), TRACK("arm", CE_TRACK_Y, {0, 1}),
                               TRACK("tail", CE_TRACK_Y, {0, 0})};
    assert_fails(
        ce_node_play(scene, hero, add_animation((ce_animation_desc){"a", tracks, 2}), NULL),
        CE_ERROR_ARGUMENT, "two tracks");
    made = add_animation((ce_animation_desc){"wag", tracks + 1, 2});
    assert_fails(ce_node_play(scene, hero, made, NULL), CE_ERROR_NOT_FOUND,
                 "playing 'wag': there is no node 'tail' within 'hero'");
    rig_step(1);
    assert_ptr_equal(play_info().animation, kept);
    assert_at(local_of(arm).position, 7, 3);
    rig.expects_complaints = true;
    rig_end();
}

static void a_paused_scene_stands_still_and_then_goes_on(void **state) {
    (void)state;
    begin_with_hero();
    const ce_track tracks[] = {TRACK("arm", CE_TRACK_X, {0, 0}, {0.1, 10}),
                               TRACK(NULL, CE_TRACK_TRAVEL_X, {0, 0}, {0.1, 20})};
    assert_ok(
        ce_node_play(scene, hero, add_animation((ce_animation_desc){.tracks = tracks, 2}), NULL));
    rig_step(3);
    assert_ok(ce_scene_set_paused(scene, true));
    rig_step(4);
    assert_at(world_of(arm).position, 9, 3);
    assert_at(previous_of(arm).position, 9, 3);
    assert_ok(ce_scene_set_paused(scene, false));
    rig_step(1);
    assert_at(world_of(arm).position, 12, 3);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eases_run_unbroken_from_zero_to_one),
        cmocka_unit_test(tracks_pose_a_rig_and_hold_at_the_end),
        cmocka_unit_test(a_fade_blends_and_returns_what_it_drops_to_rest),
        cmocka_unit_test(a_fade_that_is_interrupted_does_not_pop),
        cmocka_unit_test(a_break_in_a_track_does_not_glide),
        cmocka_unit_test(another_kind_of_source_gets_time_travel_and_fades),
        cmocka_unit_test(a_paused_scene_stands_still_and_then_goes_on),
        cmocka_unit_test(bad_animations_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
