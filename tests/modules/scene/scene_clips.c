/* Sprite clips on nodes. */
#include "props.h"
#include "theatre.h"

static const ce_animation_sheet *sheet;
static ce_node hero;

static void begin(int64_t step_ns) {
    theatre_begin(&(test_theatre){.step_ns = step_ns});
    assert_ok(props_load_sheet(rig.context, &sheet));
    hero = add_node((ce_node_desc){0});
}

static void end(void) {
    ce_animation_sheet_destroy(sheet);
    rig_end();
}

static ce_clip played(ce_clip_direction direction, int repeat) {
    ce_clip clip = sheet->all;
    clip.direction = direction;
    clip.repeat = repeat;
    return clip;
}

static void play(ce_node node, ce_clip_animation_desc desc) {
    ce_animation *animation = NULL;
    assert_ok(ce_animation_create_clip(scene, &desc, &animation));
    assert_ok(ce_node_play(scene, node, animation, NULL));
    ce_animation_release(animation);
}

static void a_node_shows_the_frame_that_a_cursor_would(void **state) {
    (void)state;
    begin(30000000);
    for (int i = 0; i < 12; i++) {
        const ce_clip clip = played((ce_clip_direction)(i % 4), i / 4);
        play(hero, (ce_clip_animation_desc){&clip});
        for (ce_clip_cursor cursor = {0}; cursor.time_ns < 1500000000; cursor.time_ns += 30000000) {
            ce_sprite shown;
            ce_play_info info;
            assert_ok(ce_node_get_sprite(scene, hero, &shown));
            assert_ok(ce_node_get_play_info(scene, hero, &info));
            const ce_sprite wanted = ce_clip_sprite(&clip, cursor, (ce_vec2){0}, 0);
            assert_int_equal(info.frame, ce_clip_frame(&clip, cursor));
            assert_int_equal(info.finished, ce_clip_is_finished(&clip, cursor));
            assert_int_equal(shown.source.x, wanted.source.x);
            assert_at(shown.origin, wanted.origin.x, wanted.origin.y);
            rig_step(1);
        }
    }
    assert_int_equal(theatre.counts.drawn, 1);
    end();
}

static void a_sprite_keeps_its_tint_and_other_content_gives_way(void **state) {
    (void)state;
    begin(100000000);
    assert_ok(ce_node_set_text(scene, hero, "gone", NULL));
    play(hero, (ce_clip_animation_desc){&sheet->all});
    ce_sprite sprite;
    assert_ok(ce_node_get_sprite(scene, hero, &sprite));
    sprite.tint.g = 7;
    sprite.flip_x = true;
    assert_ok(ce_node_set_sprite(scene, hero, &sprite));
    rig_step(1);
    assert_ok(ce_node_get_sprite(scene, hero, &sprite));
    assert_int_equal(sprite.tint.g, 7);
    assert_at(sprite.origin, 5.0 / 8, 1);
    end();
}

static const int64_t steps_ms[] = {1, 16, 25, 400, 1000, 2000};

static void travel_is_the_clips_distance_at_any_step(void **state) {
    (void)state;
    const ce_vec2 frames[] = {{1, 0}, {2, 0}, {0.25f, 0}, {4, 0}};
    const struct {
        ce_clip_direction direction;
        int repeat;
        ce_clip_travel travel;
        double after_two_seconds;
    } cases[] = {{CE_CLIP_FORWARD, 0, {.pivot = true}, 5 * (7 + 1)},
                 {CE_CLIP_FORWARD, 0, {.pivot = true, .distance = {10, 0}, .stepped = true}, 50},
                 {CE_CLIP_FORWARD, 1, {.pivot = true}, 7},
                 {CE_CLIP_FORWARD, 2, {.pivot = true}, 7 + 1 + 7},
                 {CE_CLIP_REVERSE, 0, {.pivot = true}, 5 * (-7 - 4)},
                 {CE_CLIP_PING_PONG, 2, {.pivot = true}, 0},
                 {CE_CLIP_FORWARD, 0, {.slice = "mark"}, 5 * (5 + 0.25)},
                 {CE_CLIP_FORWARD, 0, {.frames = frames}, 5 * 7.25},
                 {CE_CLIP_FORWARD, 3, {.distance = {33, 0}}, 33}};
    for (size_t s = 0; s < CE_COUNT_OF(steps_ms); s++) {
        begin(steps_ms[s] * 1000000);
        ce_node nodes[CE_COUNT_OF(cases)];
        for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
            const ce_clip clip = played(cases[i].direction, cases[i].repeat);
            nodes[i] = add_node((ce_node_desc){0});
            assert_ok(ce_node_set_flips(scene, nodes[i], s % 2 ? CE_FLIP_X : 0));
            play(nodes[i], (ce_clip_animation_desc){&clip, .travel = cases[i].travel});
        }
        rig_step((int)(2000 / steps_ms[s]));
        for (size_t i = 0; i < CE_COUNT_OF(cases); i++)
            assert_at(world_of(nodes[i]).position, (s % 2 ? -1 : 1) * cases[i].after_two_seconds,
                      0);
        end();
    }
}

/* So all that the artist drew still on the canvas stays still in the world. */
static void stepped_travel_keeps_the_canvas_in_place(void **state) {
    (void)state;
    begin(7000000);
    play(hero, (ce_clip_animation_desc){&sheet->all, .travel = {.pivot = true, .stepped = true}});
    for (int i = 0; i < 57; i++) {
        rig_step(1);
        ce_sprite sprite;
        assert_ok(ce_node_get_sprite(scene, hero, &sprite));
        assert_near(world_of(hero).position.x - 8 * sprite.origin.x, -1, 0);
    }
    assert_at(world_of(hero).position, 7, 0);
    end();
}

static void frame_events_fire_once_across_loops_and_large_steps(void **state) {
    (void)state;
    for (size_t s = 0; s < CE_COUNT_OF(steps_ms); s++) {
        begin(steps_ms[s] * 1000000);
        const ce_clip clip = played(CE_CLIP_PING_PONG, 0);
        play(hero, (ce_clip_animation_desc){&clip, (ce_frame_cue[]){{2, "c"}, {0, "a"}}, 2});
        char heard[100] = "";
        for (int64_t ms = 0; ms < 2000; ms += steps_ms[s]) {
            rig_step(1);
            size_t count = 0;
            const ce_animation_event *events = ce_scene_get_events(scene, &count);
            for (size_t i = 0; i < count; i++) {
                const size_t used = strlen(heard);
                snprintf(heard + used, sizeof heard - used, "%s%.0f ", events[i].name,
                         events[i].seconds * 1000);
            }
        }
        assert_string_equal(heard, "a0 c150 c400 a650 c800 c1050 a1300 c1450 c1700 a1950 ");
        end();
    }
}

static ce_result create(ce_clip_animation_desc desc) {
    ce_animation *animation = NULL;
    return ce_animation_create_clip(scene, &desc, &animation);
}

static void bad_clips_are_refused_by_name(void **state) {
    (void)state;
    begin(0);
    typedef ce_clip_animation_desc desc;
    const ce_clip *all = &sheet->all, bounce = played(CE_CLIP_PING_PONG, 0);
    const ce_clip vast = played(CE_CLIP_FORWARD, 1 << 30);
    assert_fails(create((desc){0}), CE_ERROR_ARGUMENT, "clip is NULL");
    assert_fails(create((desc){&(ce_clip){sheet, .last = 4}}), CE_ERROR_ARGUMENT, "no frames");
    assert_fails(create((desc){&vast}), CE_ERROR_LIMIT, "frames");
    assert_fails(create((desc){all, &(ce_frame_cue){4, "x"}, 1}), CE_ERROR_ARGUMENT, "0 to 3");
    assert_fails(create((desc){all, &(ce_frame_cue){0}, 1}), CE_ERROR_ARGUMENT, "name");
    assert_fails(create((desc){all, .travel.slice = "no"}), CE_ERROR_NOT_FOUND, "'no'");
    assert_fails(create((desc){all, .travel.slice = "late"}), CE_ERROR_NOT_FOUND, "frame 0");
    assert_fails(create((desc){all, .travel = {true, "mark"}}), CE_ERROR_ARGUMENT, "one way");
    assert_fails(create((desc){all, .travel.distance = {NAN}}), CE_ERROR_ARGUMENT, "finite");
    assert_fails(create((desc){&bounce, .travel = {true, .distance = {1}}}), CE_ERROR_ARGUMENT,
                 "comes back");
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_shows_the_frame_that_a_cursor_would),
        cmocka_unit_test(a_sprite_keeps_its_tint_and_other_content_gives_way),
        cmocka_unit_test(travel_is_the_clips_distance_at_any_step),
        cmocka_unit_test(stepped_travel_keeps_the_canvas_in_place),
        cmocka_unit_test(frame_events_fire_once_across_loops_and_large_steps),
        cmocka_unit_test(bad_clips_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
