/* Tweens, sequences and timers. */
#include "maze.h"

#include "modules/scene/props.h"
#include "support/odd.h"

#define LINEAR CE_EASE_LINEAR
#define STEPS(...)                           \
    .steps = (ce_tween_step[]){__VA_ARGS__}, \
    .step_count = CE_COUNT_OF(((ce_tween_step[]){__VA_ARGS__}))
#define PLAY(...) ce_tween_play(tweens, &(ce_tween_desc){__VA_ARGS__})
#define TIMER(...) ce_timer_start(tweens, &(ce_timer_desc){__VA_ARGS__})

static ce_tweens *tweens;

static ce_result create_by_hand(ce_context *context) {
    return ce_tweens_create(context, &(ce_tweens_desc){scene, true}, &tweens);
}

static ce_result create(ce_context *context) {
    return ce_tweens_create(context, &(ce_tweens_desc){scene}, &tweens);
}

static void begin_with(bool by_hand) {
    theatre_begin(&(test_theatre){.init = by_hand ? create_by_hand : create});
}

static void update_once(ce_result (*update)(ce_tick *tick)) {
    theatre.update = update;
    rig_step(1);
    theatre.update = NULL;
}

static void pass(int ms) {
    assert_ok(ce_tweens_advance(tweens, ms * CE_MILLISECOND));
}

static float value_of(ce_tween tween) {
    return ce_tween_get_float(tweens, tween, -1);
}

/* The unread events, as characters. */
static const char *heard(void) {
    static char text[64];
    size_t length = 0;
    for (ce_tween_event event; length < sizeof text - 1 && ce_tweens_next_event(tweens, &event);)
        text[length++] = (char)event.event;
    text[length] = '\0';
    return text;
}

static void a_tween_holds_its_value_until_the_update_after_its_end(void **state) {
    (void)state;
    begin_with(true);
    const ce_tween tween =
        PLAY(STEPS(ce_tween_float(10, 20, 1, CE_EASE_IN),
                   ce_tween_together(ce_tween_vec2((ce_vec2){0, 0}, (ce_vec2){4, 8}, 0.5, LINEAR)),
                   ce_tween_color(ce_color_hex(0xFF0000), ce_color_hex(0x0000FF), 1, LINEAR)),
             .event = 'e');
    assert_true(value_of(tween) == 10);
    assert_int_equal(ce_tween_get_color(tweens, tween, (ce_color){0}).r, 255);
    pass(250);
    assert_at(ce_tween_get_vec2(tweens, tween, (ce_vec2){0, 0}), 2, 4);
    pass(250);
    const ce_tween_state half = ce_tween_get_state(tweens, tween);
    assert_true(half.value.number == 11.25f && half.previous.vector.x == 2);
    assert_true(half.elapsed_ns == CE_SECOND / 2 && half.remaining_ns == 3 * CE_SECOND / 2);
    ce_tween_set_paused(tweens, tween, true);
    pass(5000);
    assert_true(ce_tween_is_running(tweens, tween) && value_of(tween) == 11.25f);
    ce_tween_set_paused(tweens, tween, false);
    pass(1000);
    assert_int_equal(ce_tween_get_color(tweens, tween, (ce_color){0}).b, 128);
    pass(500);
    assert_true(!ce_tween_is_running(tweens, tween) && value_of(tween) == 20);
    assert_string_equal(heard(), "e");
    pass(1);
    assert_true(value_of(tween) == -1 && value_of((ce_tween){0}) == -1);
    assert_int_equal(ce_tweens_count(tweens), 0);
    rig_end();
}

static void a_sequence_moves_turns_scales_and_tints_a_node(void **state) {
    (void)state;
    begin_with(true);
    const ce_node node = add_node((ce_node_desc){0});
    const ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, ce_color_hex(0)), (ce_vec2){0, 0});
    assert_ok(ce_node_set_sprite(scene, node, &sprite));
    ce_tween_step pop = ce_tween_together(ce_tween_scale(node, (ce_vec2){2, 2}, 2, LINEAR));
    pop.has_from = true;
    PLAY(STEPS(ce_tween_position(node, (ce_vec2){20, 0}, 1, LINEAR), pop, ce_tween_wait(1),
               ce_tween_relative(ce_tween_position(node, (ce_vec2){0, 8}, 1, LINEAR)),
               ce_tween_together(ce_tween_rotation(node, 10, 1, LINEAR)),
               ce_tween_tint(node, (ce_color){0}, 1, LINEAR)),
         .delay_seconds = 1);
    assert_at(local_of(node).scale, 0, 0);
    pass(500);
    assert_ok(ce_node_set_position(scene, node, (ce_vec2){10, 0}));
    pass(1000);
    assert_at(local_of(node).position, 15, 0);
    pass(3000);
    assert_at(local_of(node).position, 20, 4);
    assert_at(local_of(node).scale, 2, 2);
    assert_near(local_of(node).rotation, 5, 0);
    /* A step that has ended leaves the node alone. */
    assert_ok(ce_node_set_scale(scene, node, (ce_vec2){3, 3}));
    pass(1000);
    assert_at(local_of(node).scale, 3, 3);
    ce_sprite faded;
    assert_ok(ce_node_get_sprite(scene, node, &faded));
    assert_true(faded.tint.r == 255 && faded.tint.a == 128);
    rig_end();
}

static void a_yoyo_goes_there_and_back_each_time(void **state) {
    (void)state;
    begin_with(true);
    const ce_tween tween = PLAY(STEPS(ce_tween_send('a'), ce_tween_float(0, 4, 1, LINEAR),
                                      ce_tween_float(10, 14, 1, LINEAR), ce_tween_send('b')),
                                .repeats = 1, .yoyo = true, .event = 'e');
    static const float values[] = {3, 12, 13, 10, 1, 2, 11, 14, 11, 2, 0};
    static const char *const events[] = {"a", "", "b", "", "", "a", "", "b", "", "", "e"};
    for (size_t i = 0; i < CE_COUNT_OF(values); i++) {
        pass(750);
        assert_near(value_of(tween), values[i], 0);
        assert_string_equal(heard(), events[i]);
    }
    rig_end();
}

static void a_jump_is_not_interpolated(void **state) {
    (void)state;
    begin_with(false);
    const ce_node belt = add_node((ce_node_desc){0}), guard = add_node((ce_node_desc){0});
    const ce_node banner = add_node((ce_node_desc){0});
    rig_step(2);
    PLAY(STEPS(ce_tween_position(belt, (ce_vec2){90, 0}, 0.045, LINEAR)), CE_TWEEN_FOREVER);
    PLAY(STEPS(ce_tween_position(guard, (ce_vec2){50, 0}, 0.025, LINEAR),
               ce_tween_position(guard, (ce_vec2){0, 0}, 0.02, LINEAR)),
         CE_TWEEN_FOREVER);
    const ce_tween saw = PLAY(STEPS(ce_tween_float(0, 9, 0.045, LINEAR)), CE_TWEEN_FOREVER);
    const ce_tween cut =
        PLAY(STEPS(ce_tween_float(0, 1, 0.015, LINEAR), ce_tween_float(50, 51, 0.015, LINEAR)),
             .yoyo = true);
    ce_tween_step slide = ce_tween_position(banner, (ce_vec2){0, 0}, 1, LINEAR);
    slide.from.vector.x = -500;
    slide.has_from = true;
    ce_tween_start(tweens, slide);
    assert_at(previous_of(banner).position, -500, 0);

    for (int update = 1; update <= 6; update++) {
        const float was = local_of(guard).position.x;
        rig_step(1);
        const float stride = update == 5 ? 0 : 20;
        assert_near(local_of(belt).position.x - previous_of(belt).position.x, stride, 1e-3);
        assert_near(previous_of(guard).position.x, was, 0); /* It ends where it began. */
        ce_tween_state held = ce_tween_get_state(tweens, saw);
        assert_near(held.value.number - held.previous.number, stride / 10, 1e-4);
        held = ce_tween_get_state(tweens, cut);
        assert_near(held.value.number, held.previous.number, 0.7);
    }
    rig_end();
}

static void a_node_fades_after_the_game_has_released_its_texture(void **state) {
    (void)state;
    begin_with(true);
    const ce_node node = add_node((ce_node_desc){0});
    ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, ce_color_hex(0)), (ce_vec2){0, 0});
    assert_ok(ce_node_set_sprite(scene, node, &sprite));
    ce_tween_start(tweens, ce_tween_tint(node, (ce_color){0}, 1, LINEAR));
    assert_ok(ce_texture_release(rig.context, sprite.texture));
    rig_step(1);
    pass(500);
    rig_step(1);
    assert_ok(ce_node_get_sprite(scene, node, &sprite));
    assert_int_equal(sprite.tint.a, 128);
    rig_end();
}

static void a_node_fades_in_from_the_update_in_which_it_starts_a_clip(void **state) {
    (void)state;
    begin_with(false);
    const ce_animation_sheet *sheet = NULL;
    ce_animation *clip = NULL;
    assert_ok(props_load_sheet(rig.context, &sheet));
    assert_ok(ce_animation_create_clip(scene, &(ce_clip_animation_desc){&sheet->all}, &clip));
    const ce_node node = add_node((ce_node_desc){0});
    assert_ok(ce_node_play(scene, node, clip, NULL));
    ce_tween_step fade = ce_tween_tint(node, ce_color_hex(0xFFFFFF), 0.4, LINEAR);
    fade.has_from = true;
    ce_tween_start(tweens, fade);
    ce_sprite first, later;
    assert_ok(ce_node_get_sprite(scene, node, &first));
    rig_step(20);
    assert_ok(ce_node_get_sprite(scene, node, &later));
    assert_true(first.tint.a == 0 && later.tint.a == 128 && later.source.x != first.source.x);
    ce_animation_sheet_destroy(sheet);
    rig_end();
}

static uint64_t play_at_random(uint64_t seed, int pieces) {
    ce_node nodes[3];
    ce_tween played[3];
    for (int i = 0; i < 3; i++) {
        nodes[i] = add_node((ce_node_desc){.position = any_point(&seed, 9)});
        ce_tween_step steps[6];
        for (int s = 0; s < 6; s++) {
            ce_tween_step *step = &steps[s];
            *step = (ce_tween_step){test_random(&seed, CE_TWEEN_TINT), nodes[i]};
            step->seconds = test_random(&seed, 4) / 10.0 + (s == 3) / 3.0;
            step->delay_seconds = test_random(&seed, 4) ? 0 : 0.1;
            step->ease = test_random(&seed, 8);
            step->to.vector = any_point(&seed, 9);
            step->to.number = step->from.vector.x = between(&seed, 0, 9);
            step->has_from = !test_random(&seed, 3);
            step->relative = !test_random(&seed, 3);
            step->together = !test_random(&seed, 3);
            step->event = (int)test_random(&seed, 2) * (10 * i + s + 1);
        }
        ce_tween_desc desc = {steps, 6, (int)test_random(&seed, 4) - 1, .event = 100 + i};
        desc.yoyo = test_random(&seed, 2);
        desc.delay_seconds = test_random(&seed, 3) / 10.0;
        played[i] = ce_tween_play(tweens, &desc);
    }
    const int64_t total = (1 + (int64_t)test_random(&seed, 50)) * CE_SECOND / 10;
    uint64_t hash = 0;
    for (int64_t piece = 1, now = 0; piece <= pieces; piece++) {
        assert_ok(ce_tweens_advance(tweens, total * piece / pieces - now));
        now = total * piece / pieces;
        for (ce_tween_event event; ce_tweens_next_event(tweens, &event);)
            hash = hash_bytes(hash, (int64_t[]){event.event, now - event.late_ns}, 16);
    }
    for (int i = 0; i < 3; i++) {
        const ce_pose pose = local_of(nodes[i]);
        const float value = ce_tween_is_running(tweens, played[i]) ? value_of(played[i]) : -1;
        hash = hash_bytes(hash_bytes(hash, &pose, sizeof pose), &value, sizeof value);
        assert_ok(ce_node_destroy(scene, nodes[i]));
        ce_tween_cancel(tweens, played[i]);
    }
    return hash;
}

static void one_long_update_equals_many_short_ones(void **state) {
    (void)state;
    begin_with(true);
    for (uint64_t seed = 1; seed <= 400; seed++) {
        const uint64_t whole = play_at_random(seed, 1);
        assert_int_equal(play_at_random(seed, 7), whole);
        assert_int_equal(play_at_random(seed, 50), whole);
    }
    rig_end();
}

static void a_timer_neither_drifts_nor_loses_firings(void **state) {
    (void)state;
    begin_with(true);
    TIMER(0.0001, 1, CE_TWEEN_FOREVER);
    const long long requests = rig.heap.requests;
    int64_t now = 0, fired = 0;
    for (int i = 0; i < 200; i++) {
        const int64_t delta = i == 100 ? 3 * CE_SECOND : i % 2 ? 16666667 : 33333;
        assert_ok(ce_tweens_advance(tweens, delta));
        now += delta;
        for (ce_tween_event event; ce_tweens_next_event(tweens, &event);)
            assert_int_equal(now - event.late_ns, ++fired * 100000);
    }
    assert_int_equal(fired, now / 100000);
    assert_int_equal(rig.heap.requests, requests);
    assert_ok(ce_tweens_advance(tweens, INT64_MAX));
    assert_int_equal(strlen(heard()), 63);
    rig_end();
}

static void cancelling_drops_the_events_that_are_unread(void **state) {
    (void)state;
    begin_with(true);
    const ce_node node = add_node((ce_node_desc){0});
    TIMER(0.1, 'a');
    const ce_tween by_handle = TIMER(0.2, 'b', 3);
    TIMER(0.2, 'c', .node = node);
    ce_tween owned[4];
    for (int i = 0; i < 4; i++) owned[i] = TIMER(0.2, 'd', .owner = 7);
    TIMER(0.3, 'e', 1, .owner = 8);
    pass(1000);
    ce_tween_event event;
    assert_true(ce_tweens_next_event(tweens, &event) && event.event == 'a');
    ce_tween_cancel(tweens, by_handle);
    ce_tween_cancel(tweens, by_handle);
    assert_ok(ce_node_destroy(scene, node));
    ce_tween_cancel(tweens, owned[1]);
    ce_tween_cancel(tweens, owned[3]);
    ce_tweens_cancel_owner(tweens, 7);
    for (int i = 0; i < 60; i++) TIMER(0, 'f', .owner = 100 + i % 30);
    assert_true(ce_tweens_next_event(tweens, &event) && event.owner == 8);
    assert_string_equal(heard(), "e");
    for (int i = 1; i < 30; i++) ce_tweens_cancel_owner(tweens, 100 + i);
    pass(1);
    assert_string_equal(heard(), "ff");
    pass(1);
    assert_int_equal(ce_tweens_count(tweens), 0);
    rig_end();
}

static ce_result replace_scene(ce_tick *tick) {
    CE_TRY(ce_scene_destroy(scene));
    return ce_scene_create(tick->context, NULL, &scene);
}

static ce_result destroy_tweens(ce_tick *tick) {
    (void)tick;
    return ce_tweens_destroy(tweens);
}

static void tweens_end_with_their_nodes_and_their_scene(void **state) {
    (void)state;
    begin_with(false);
    const ce_node parent = add_node((ce_node_desc){0}), other = add_node((ce_node_desc){0});
    const ce_node child = add_node((ce_node_desc){.parent = parent});
    const ce_tween lone = ce_tween_start(tweens, ce_tween_rotation(child, 1, 1, LINEAR));
    const ce_tween both = PLAY(
        STEPS(ce_tween_rotation(child, 1, 0.05, LINEAR), ce_tween_rotation(other, 1, 0.1, LINEAR)),
        .repeats = CE_TWEEN_FOREVER);
    const ce_tween nodeless = TIMER(9);
    rig_step(2);
    assert_ok(ce_node_destroy(scene, parent));
    assert_true(!ce_tween_is_running(tweens, lone) && ce_tween_is_running(tweens, both));
    const ce_node reusing = add_node((ce_node_desc){0});
    rig_step(8);
    assert_near(local_of(reusing).rotation, 0, 0);
    assert_near(local_of(other).rotation, 0.5, 1e-6);
    assert_near(previous_of(other).rotation, 0.4, 1e-6);

    update_once(replace_scene);
    assert_true(!ce_tween_is_running(tweens, both) && ce_tween_is_running(tweens, nodeless));
    rig_step(1);
    assert_int_equal(ce_tweens_count(tweens), 1);
    assert_true(ce_tween_start(tweens, ce_tween_rotation(other, 1, 1, LINEAR)).id == 0);
    assert_fails(ce_tweens_advance(tweens, 0), CE_ERROR_STATE, "scene of the tweens was destroyed");
    update_once(destroy_tweens);
    rig_step(1);
    rig_end();
}

static void a_snapshot_brings_back_tweens_and_unread_events(void **state) {
    (void)state;
    begin_with(true);
    const ce_node node = add_node((ce_node_desc){0});
    const ce_tween turn = PLAY(STEPS(ce_tween_rotation(node, 4, 1, LINEAR), ce_tween_send('t')));
    TIMER(0.2, 'a', 2, .owner = 3);
    pass(500);
    const ce_snapshot_part parts[] = {ce_snapshot_of_tweens(tweens), ce_snapshot_of_scene(scene)};
    ce_snapshot *snapshot = NULL;
    assert_ok(ce_snapshot_create(rig.context, parts, 2, &snapshot));
    assert_ok(ce_snapshot_save(snapshot));
    for (int round = 0; round < 3; round++) {
        assert_string_equal(heard(), "aa");
        if (round == 2) ce_tweens_cancel_owner(tweens, 3);
        pass(250);
        assert_near(local_of(node).rotation, 3, 0);
        assert_string_equal(heard(), round == 2 ? "" : "a");
        assert_ok(ce_node_destroy(scene, node));
        pass(1000);
        ce_tween later = {0};
        for (int i = 0; i < 40; i++) later = TIMER(0, 'x', .owner = 1 + i);
        assert_ok(ce_snapshot_restore(snapshot));
        assert_true(ce_tween_is_running(tweens, turn) && !ce_tween_is_running(tweens, later));
    }
    assert_ok(ce_tweens_destroy(tweens));
    assert_fails(ce_snapshot_restore(snapshot), CE_ERROR_STATE, "set of tweens was destroyed");
    rig_end();
}

static ce_result refuse_in_turn(ce_context *context) {
    ce_tween_step steps[20];
    for (size_t i = 0; i < CE_COUNT_OF(steps); i++) steps[i] = ce_tween_send('s');
    int refused = 0;
    for (ce_result result = CE_ERROR_MEMORY; result == CE_ERROR_MEMORY;) {
        rig.heap.refuse_request = rig.heap.requests + ++refused;
        result = create(context);
        if (result != CE_OK) continue;
        const ce_tween tween = PLAY(steps, CE_COUNT_OF(steps), .owner = 1);
        result = ce_tweens_advance(tweens, 1);
        assert_int_equal(result, tween.id ? CE_OK : CE_ERROR_MEMORY);
        assert_int_equal(strlen(heard()), tween.id ? 20 : 0);
        assert_ok(ce_tweens_destroy(tweens));
    }
    rig.heap.refuse_request = 0;
    assert_true(refused > 9);
    return CE_OK;
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    (void)state;
    theatre_begin(&(test_theatre){.init = refuse_in_turn});
    rig_end();
}

static void bad_values_are_problems_and_misuse_ends_the_run(void **state) {
    (void)state;
    begin_with(false);
    rig.expects_complaints = true;
    const ce_node node = add_node((ce_node_desc){0});
    assert_true(TIMER(NAN).id == 0 && TIMER(0, 1, CE_TWEEN_FOREVER).id == 0);
    assert_contains(ce_error_message(), "takes no time cannot repeat");
    assert_true(TIMER(1e-9, 1, CE_TWEEN_FOREVER).id == 0);
    assert_contains(ce_error_message(), "at least 10 microseconds");
    ce_tween_start(tweens, ce_tween_tint(node, (ce_color){0}, 1, LINEAR));
    assert_contains(ce_error_message(), "has no sprite");
    ce_tween_start(tweens, ce_tween_position(node, (ce_vec2){1, 1}, 1, LINEAR));
    assert_ok(ce_node_drive(scene, node, &(ce_drive){0}));
    rig_step(2);
    assert_int_equal(rig.complaints, 5);
    assert_ok(ce_node_drive(scene, node, NULL));
    assert_int_equal(ce_tween_start(tweens, ce_tween_float(0, 1, 1, CE_EASE_COUNT)).id, 0);

    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        ce_tween_step step = {test_random(&seed, CE_TWEEN_TINT), node, .relative = i % 2,
                              .event = 1};
        step.seconds = odd_float(&seed);
        step.ease = (ce_ease)(i % 8 ? i % CE_EASE_COUNT : odd_int(&seed));
        step.to.vector = odd_vec2(&seed);
        step.to.number = odd_float(&seed);
        const ce_tween tween = PLAY(&step, 1, odd_int(&seed), i % 3);
        assert_ok(ce_tweens_advance(tweens, i % 50 ? CE_SECOND : INT64_MAX));
        assert_true(isfinite(value_of(tween)) &&
                    ce_tween_get_state(tweens, tween).remaining_ns >= 0);
        ce_tween_cancel(tweens, tween);
    }

    assert_ok(ce_node_destroy(scene, node));
    ce_tween_start(tweens, ce_tween_rotation(node, 1, 1, LINEAR));
    ce_runtime_step(rig.runtime);
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_STALE_HANDLE, "a tween cannot start");
    rig_destroy();
}

/* How often a timer of the game clock and one of real time have fired. */
static int fired[2];

static ce_result start_timers(void *self, ce_context *context) {
    (void)self;
    CE_TRY(ce_tweens_create(context, NULL, &tweens));
    TIMER(0.01, 1, CE_TWEEN_FOREVER);
    TIMER(0.01, 2, CE_TWEEN_FOREVER, .real_time = true);
    return CE_OK;
}

static ce_result count_and_change_the_clock(void *self, ce_tick *tick) {
    (void)self;
    for (ce_tween_event event; ce_tweens_next_event(tweens, &event);) fired[event.event - 1]++;
    if (fired[0] != tick->time_ns / 10000000 || fired[1] != tick->real_time_ns / 10000000)
        return ce_fail(CE_ERROR_FAILED, "the timers fired %d and %d times", fired[0], fired[1]);
    CE_TRY(ce_game_clock_set_scale(tick->context, tick->index < 30 ? 1 : 0.25));
    return ce_game_clock_set_paused(tick->context, tick->index >= 10 && tick->index < 20);
}

static void timers_follow_the_game_clock_or_real_time(void **state) {
    fired[0] = fired[1] = 0;
    assert_ok(rig_create(&(rig_desc){
        .runtime = {test_mode(state), {CE_TIMING_FIXED, 20000000}, 51},
        .hooks = {.init_simulation = start_timers, .update = count_and_change_the_clock}}));
    assert_ok(ce_runtime_run(rig.runtime));
    rig_destroy();
    assert_true(fired[0] == 52 && fired[1] == 102);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tween_holds_its_value_until_the_update_after_its_end),
        cmocka_unit_test(a_sequence_moves_turns_scales_and_tints_a_node),
        cmocka_unit_test(a_yoyo_goes_there_and_back_each_time),
        cmocka_unit_test(a_jump_is_not_interpolated),
        cmocka_unit_test(a_node_fades_after_the_game_has_released_its_texture),
        cmocka_unit_test(a_node_fades_in_from_the_update_in_which_it_starts_a_clip),
        cmocka_unit_test(one_long_update_equals_many_short_ones),
        cmocka_unit_test(a_timer_neither_drifts_nor_loses_firings),
        cmocka_unit_test(cancelling_drops_the_events_that_are_unread),
        cmocka_unit_test(tweens_end_with_their_nodes_and_their_scene),
        cmocka_unit_test(a_snapshot_brings_back_tweens_and_unread_events),
        cmocka_unit_test(a_lack_of_memory_at_any_point_is_clean),
        cmocka_unit_test(bad_values_are_problems_and_misuse_ends_the_run),
        in_both_modes(timers_follow_the_game_clock_or_real_time)};
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
