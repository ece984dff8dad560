/* What particles look like. The tests share one run, since compiling the shaders takes longest. */
#include "modules/fx/particle_stage.h"

static const ce_color white = {255, 255, 255, 255};

/* A white particle that neither fades nor dies within a test. */
#define STEADY .life_seconds = {10}, .colors = &white, .color_count = 1
#define ONE_SQUARE(side) .count = 1, .look = CE_PARTICLE_SQUARE, .size = {side}

static int64_t now_ns, frame_ns;

static int64_t read_clock(void *self) {
    return now_ns;
}

static void advance_clock(void *self, int64_t step_ns) {
    now_ns += frame_ns;
}

/* A frame takes one fixed step of 100 ms, and ends just before the next. So the picture shows the
 * very end of the step. */
static int begin(void **state) {
    stage_begin((rig_desc){.opengl = true,
                           .context.clock = {read_clock, advance_clock},
                           .runtime.timing.mode = CE_TIMING_FIXED},
                NULL);
    stage_show(1);
    frame_ns = 100 * CE_MILLISECOND - 1;
    stage_show(1);
    return 0;
}

static int end(void **state) {
    rig_end();
    return 0;
}

static int clear(void **state) {
    frame_ns = 100 * CE_MILLISECOND;
    act(ce_particles_clear(particles));
    return 0;
}

static void burst(ce_particle_desc part, float x, float y) {
    const ce_particle_effect effect = stage_effect(part);
    act(ce_particles_burst(particles, effect, (ce_vec2){x, y}));
}

/* The way that a particle goes, in many small steps. */
static ce_vec2 simulate(ce_vec2 velocity, ce_vec2 gravity, double drag, double seconds) {
    double x = 0, y = 0, vx = velocity.x, vy = velocity.y;
    const double step = seconds / 100000;
    for (int i = 0; i < 100000; i++) {
        vx += (gravity.x - drag * vx) * step;
        vy += (gravity.y - drag * vy) * step;
        x += vx * step;
        y += vy * step;
    }
    return (ce_vec2){(float)x, (float)y};
}

static void a_particle_moves_as_small_steps_would_move_it(void **state) {
    const float drags[] = {0, 1e-6f, 0.3f, 0.45f, 4, 200};
    for (size_t i = 0; i < CE_COUNT_OF(drags); i++) {
        clear(NULL);
        burst((ce_particle_desc){STEADY, .count = 1, .direction = {3, -4}, .speed = {100},
                                 .gravity = {20, 200}, .drag = drags[i]},
              20, 50);
        for (int step = 1; step <= 9; step++) {
            stage_show(1);
            const ce_vec2 way =
                simulate((ce_vec2){60, -80}, (ce_vec2){20, 200}, drags[i], step / 10.0);
            assert_centre(20 + way.x, 50 + way.y, 0.06);
        }
    }
}

static void a_burst_turns_and_scales_but_gravity_stays_upright(void **state) {
    const ce_particle_effect effect =
        stage_effect((ce_particle_desc){STEADY, ONE_SQUARE(3), .offset = {5, 0},
                                        .direction = {1, 0}, .speed = {10}, .gravity = {-16, 0}});
    act(ce_particles_burst_with(
        particles, effect,
        &(ce_emit_desc){{60, 20}, CE_PI / 2, 2, .tint = GREEN, .velocity = {20, 0}}));
    stage_show(5);
    easel_assert_block((ce_region){60 + 10 - 4 - 3, 20 + 10 + 10 - 3, 6, 6}, GREEN, BLACK);
}

/* Checks that all light is where `allowed` says, and returns how much of that area is lit. */
static double coverage(bool (*allowed)(float x, float y)) {
    int area = 0;
    for (int y = 0; y < 96; y++) {
        for (int x = 0; x < 128; x++) {
            const bool inside = allowed((float)x + 0.5f - 64, (float)y + 0.5f - 48);
            area += inside;
            if (!inside) assert_pixel(x, y, BLACK, 0);
        }
    }
    return (double)stage_count_lit() / area;
}

static bool in_box(float x, float y) {
    return fabsf(x) < 20.6f && fabsf(y) < 10.6f;
}

static bool in_ellipse(float x, float y) {
    return hypotf(x / 21, y / 11) < 1;
}

static bool in_ring(float x, float y) {
    return fabsf(hypotf(x, y) - 30) < 0.8f;
}

static bool in_cone(float x, float y) {
    return hypotf(x, y) > 19 && hypotf(x, y) < 41 && fabsf(x) < -y + 1.1f;
}

static void particles_fill_their_shapes_and_cones(void **state) {
#define SPECKS STEADY, .count = 6000, .look = CE_PARTICLE_SQUARE, .size = { 1 }
    const struct {
        ce_particle_desc part;
        bool (*allowed)(float x, float y);
        double least;
    } cases[] = {
        {{SPECKS, .extent = {20, 10}}, in_box, 0.85},
        {{SPECKS, .shape = CE_PARTICLE_DISC, .extent = {20, 10}}, in_ellipse, 0.85},
        {{SPECKS, .shape = CE_PARTICLE_RING, .extent = {20, 20}, .speed = {100}}, in_ring, 0.6},
        {{SPECKS, .speed = {300}}, in_ring, 0.6},
        {{SPECKS, .direction = {0, -1}, .spread = CE_PI / 2, .speed = {200, 400}}, in_cone, 0.85}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        clear(NULL);
        burst(cases[i].part, 64, 48);
        stage_show(1);
        assert_true(coverage(cases[i].allowed) > cases[i].least);
        assert_near(stage_centre().x, 64, 0.5);
    }
}

static void size_and_colour_follow_the_particles_life(void **state) {
    burst((ce_particle_desc){ONE_SQUARE(8), .life_seconds = {0.8f},
                             .colors = (ce_color[]){RED, GREEN, BLUE}, .color_count = 3,
                             .scales = (float[]){1, 3}, .scale_count = 2},
          64, 48);
    stage_show(2);
    assert_pixel(64, 48, ((ce_color){128, 128, 0}), 1);
    assert_int_equal(stage_count_lit(), 12 * 12);
    stage_show(4);
    assert_pixel(64, 48, ((ce_color){0, 128, 128}), 1);
    assert_int_equal(stage_count_lit(), 20 * 20);
    stage_show(3);
    assert_int_equal(stage_count_lit(), 0);

    burst((ce_particle_desc){ONE_SQUARE(16), .life_seconds = {1}, .colors = &white,
                             .color_count = 1, .fade_in = 0.4f, .fade_out = 0.2f,
                             .scales = (float[]){0, 2}, .scale_count = 2,
                             .scale_ease = CE_EASE_OUT},
          64, 48);
    stage_show(1);
    assert_pixel(64, 48, ((ce_color){64, 64, 64}), 1);
    stage_show(4);
    easel_assert_block((ce_region){50, 34, 28, 28}, WHITE, BLACK);
    stage_show(4);
    assert_pixel(64, 48, ((ce_color){128, 128, 128}), 1);
}

static void the_default_is_a_soft_dot_that_fades(void **state) {
    burst((ce_particle_desc){.count = 1, .life_seconds = {1}, .size = {40}}, 64.5f, 48.5f);
    stage_show(5);
    assert_pixel(64, 48, ((ce_color){128, 128, 128}), 1);
    assert_pixel(74, 48, ((ce_color){72, 72, 72}), 1);
    assert_pixel(80, 64, BLACK, 0);
    clear(NULL);
    burst((ce_particle_desc){STEADY, .count = 1, .size = {40}, .look = CE_PARTICLE_CIRCLE}, 64, 48);
    stage_show(1);
    assert_pixel(82, 48, WHITE, 0);
    assert_near(stage_count_lit(), CE_PI * 20 * 20, 20);
}

static void layers_decide_what_is_blended_over_what(void **state) {
    const ce_color half_red = {200, 0, 0, 128};
    burst((ce_particle_desc){ONE_SQUARE(8), .colors = &half_red, .color_count = 1, .layer = 1}, 20,
          48);
    burst((ce_particle_desc){ONE_SQUARE(8), .colors = &half_red, .color_count = 1, .layer = 1,
                             .blend = CE_BLEND_ADD, .brightness = 2},
          40, 48);
    burst((ce_particle_desc){ONE_SQUARE(90), .colors = &BLUE, .color_count = 1, .layer = -5}, 30,
          48);
    stage_show(1);
    assert_pixel(20, 48, ((ce_color){100, 0, 127}), 1);
    assert_pixel(40, 48, ((ce_color){200, 0, 255}), 1);
}

static void a_texture_spins_and_outlives_its_handle(void **state) {
    const ce_texture texture = easel_texture(2, 1, (ce_color[]){RED, GREEN}, CE_FILTER_NEAREST);
    burst((ce_particle_desc){.count = 1,
                             .life_seconds = {9},
                             .texture = texture,
                             .size = {20},
                             .rotation = {CE_PI / 4},
                             .spin = {CE_PI / 2}},
          30, 48);
    burst((ce_particle_desc){.count = 1,
                             .life_seconds = {9},
                             .texture = texture,
                             .size = {20},
                             .faces_motion = true,
                             .direction = {0, -1},
                             .speed = {20}},
          90, 58);
    assert_ok(ce_texture_release(rig.context, texture));
    stage_show(5);
    assert_int_equal(stage_count_lit(), 2 * 20 * 10);
    assert_pixel(30, 39, RED, 0);
    assert_pixel(30, 57, GREEN, 0);
    assert_pixel(90, 39, GREEN, 0);
    assert_pixel(90, 57, RED, 0);
}

static void a_clip_plays_with_its_durations_and_its_pivot(void **state) {
    const ce_texture texture =
        easel_texture(3, 1, (ce_color[]){RED, GREEN, BLUE}, CE_FILTER_LINEAR);
    const ce_grid_clip clip = {.count = 3, .durations_ms = (int[]){250, 500, 100}};
    const ce_animation_grid grid = {texture, {.cell_width = 1}, &(ce_vec2){0, 1}, &clip, 1};
    const ce_animation_sheet *sheet;
    assert_ok(ce_animation_sheet_create(rig.context, &grid, &sheet));
    assert_ok(ce_texture_release(rig.context, texture));
    ce_particle_desc part = {
        .count = 1, .life_seconds = {0.85f}, .size = {8}, .clip = sheet->clips};
    burst(part, 40, 40);
    part.count = 300;
    part.extent = (ce_vec2){50, 40};
    part.life_seconds.min = 10;
    part.play = CE_PARTICLE_PLAY_RANDOM;
    const ce_particle_effect picks = stage_effect(part);
    part.play = CE_PARTICLE_PLAY_LOOP;
    const ce_particle_effect loops = stage_effect(part);
    ce_animation_sheet_destroy(sheet);
    const ce_color frames[] = {RED, RED, GREEN, GREEN, GREEN, GREEN, GREEN, BLUE, BLACK};
    for (size_t i = 0; i < CE_COUNT_OF(frames); i++) {
        stage_show(1);
        easel_assert_block((ce_region){40, 32, 8, 8}, frames[i], BLACK);
    }

    for (int plays = 0; plays < 2; plays++) {
        clear(NULL);
        act(ce_particles_burst(particles, plays ? loops : picks, (ce_vec2){60, 52}));
        stage_show(1);
        int blue = 0;
        for (int i = 0; i < 128 * 96; i++) blue += easel_pixel(i % 128, i / 128).b == 255;
        assert_near((double)blue / stage_count_lit(), plays ? 100 / 850.0 : 1 / 3.0, 0.09);
        ce_color *before = easel_keep();
        stage_show(3);
        assert_int_equal(memcmp(before, rig.picture.pixels, sizeof *before * 128 * 96) != 0, plays);
        stage_show(14); /* Two loops in all. */
        int changed = 0;
        for (int i = 0; i < 128 * 96; i++)
            changed += !easel_matches(i % 128, i / 128, before[i], 0);
        assert_in_range(changed, 0, 64);
        free(before);
    }
}

static void a_trail_lies_along_the_path_and_tapers(void **state) {
    const ce_vec2 velocity = {100, -200}, gravity = {0, 400};
    burst((ce_particle_desc){STEADY, ONE_SQUARE(6), .direction = velocity,
                             .speed = {ce_vec2_length(velocity)}, .gravity = gravity,
                             .trail_seconds = 0.8f},
          10, 80);
    stage_show(10);
    for (int i = 1; i < 7; i++) {
        const ce_vec2 way = simulate(velocity, gravity, 0, 1 - i / 10.0);
        const int x = (int)roundf(10 + way.x), y = (int)roundf(80 + way.y);
        assert_near(easel_pixel(x, y).g, 255 * (1 - i / 8.0), 10);
        assert_pixel(x, y + 12, BLACK, 0);
    }
    for (int y = 0; y < 96; y++) assert_pixel(28, y, BLACK, 0);
}

static void a_pictures_trail_is_soft_and_has_only_the_tint(void **state) {
    const ce_texture texture = easel_texture(1, 1, &RED, CE_FILTER_NEAREST);
    burst((ce_particle_desc){STEADY, .count = 1, .texture = texture, .size = {8},
                             .direction = {1, 0}, .speed = {200}, .trail_seconds = 9},
          10.5f, 48.5f);
    assert_ok(ce_texture_release(rig.context, texture));
    stage_show(5);
    assert_pixel(108, 45, RED, 0);
    assert_pixel(60, 48, ((ce_color){128, 128, 128}), 2);
    assert_in_range(easel_pixel(60, 49).g, 40, 100);
    assert_pixel(8, 48, BLACK, 0);
}

static void sway_stays_within_its_reach(void **state) {
    burst((ce_particle_desc){STEADY, .count = 1, .sway = 10}, 64, 48);
    float furthest = 0;
    for (int i = 0; i < 12; i++) {
        stage_show(1);
        const ce_vec2 at = stage_centre();
        furthest = fmaxf(furthest, fmaxf(fabsf(at.x - 64), fabsf(at.y - 48)));
    }
    assert_true(furthest > 9 && furthest < 20.1f);
}

static void a_moving_emitter_spaces_its_particles_evenly(void **state) {
    const ce_particle_effect effect = stage_effect(
        (ce_particle_desc){STEADY, .rate = 25, .look = CE_PARTICLE_SQUARE, .size = {2}});
    const ce_emitter emitter = stage_emitter(effect, (ce_emit_desc){.position = {4, 10}});
    for (int step = 1; step <= 5; step++) {
        act(ce_emitter_move(particles, emitter, (ce_vec2){4 + 20 * (float)step, 10}));
        stage_show(1);
    }
    act(ce_emitter_teleport(particles, emitter, (ce_vec2){4, 60}));
    stage_show(1);
    for (int i = 0; i < 13; i++) assert_pixel(4 + 8 * i, 10, WHITE, 0);
    assert_pixel(4, 60, WHITE, 0);
    assert_int_equal(stage_count_lit(), 14 * 4);
}

static void particles_inherit_their_emitters_velocity(void **state) {
    const ce_particle_effect effect =
        stage_effect((ce_particle_desc){STEADY, .count = 1, .inherit = 0.5f});
    const ce_emitter emitter = stage_emitter(effect, (ce_emit_desc){.position = {10, 10}});
    act(ce_emitter_move(particles, emitter, (ce_vec2){30, 20}));
    stage_show(4);
    assert_centre(10 + 100 * 0.4, 10 + 50 * 0.4, 0.05);
}

static void local_particles_go_with_their_emitter(void **state) {
    const ce_particle_effect effect = stage_effect(
        (ce_particle_desc){STEADY, .count = 1, .local = true, .direction = {1, 0}, .speed = {50}});
    const ce_emitter emitter = stage_emitter(effect, (ce_emit_desc){.position = {-5000, 0}});
    stage_show(1);
    act(ce_emitter_move(particles, emitter, (ce_vec2){40, 30}));
    act(ce_emitter_set_rotation(particles, emitter, CE_PI / 2));
    stage_show(1);
    assert_centre(40, 40, 0.05);
    act(ce_emitter_destroy(particles, emitter));
    stage_show(2);
    assert_centre(40, 50, 0.05);
}

static void playback_interpolates_between_steps(void **state) {
    const ce_particle_effect effect = stage_effect(
        (ce_particle_desc){STEADY, .count = 1, .local = true, .direction = {1, 0}, .speed = {100}});
    const ce_emitter emitter = stage_emitter(effect, (ce_emit_desc){.position = {10, 10}});
    stage_show(1);
    act(ce_emitter_move(particles, emitter, (ce_vec2){10, 50}));
    frame_ns /= 4;
    for (int quarter = 1; quarter <= 4; quarter++) {
        stage_show(1);
        assert_centre(20 + 2.5 * quarter, 10 + 10 * quarter, 0.05);
    }

    act(ce_game_clock_set_paused(rig.context, true));
    for (int quarter = 1; quarter <= 4; quarter++) {
        stage_show(1);
        assert_centre(30, 50, 0.05);
    }
    act(ce_game_clock_set_paused(rig.context, false));
    act(ce_game_clock_set_scale(rig.context, 0.5));
    for (int quarter = 1; quarter <= 4; quarter++) {
        stage_show(1);
        assert_centre(30 + 1.25 * quarter, 50, 0.05);
    }
    act(ce_game_clock_set_scale(rig.context, 1));
}

static void an_emitter_is_as_exact_after_a_year(void **state) {
    const ce_particle_effect effect = stage_effect((ce_particle_desc){.rate = 10,
                                                                      .life_seconds = {0.95f},
                                                                      .colors = &white,
                                                                      .color_count = 1,
                                                                      .look = CE_PARTICLE_SQUARE,
                                                                      .size = {2},
                                                                      .direction = {1, 0},
                                                                      .speed = {100}});
    stage_emitter(effect, (ce_emit_desc){.position = {10, 10}});
    act(ce_particles_advance(particles, CE_SECOND * 3600 * 24 * 365 + 50 * CE_MILLISECOND));
    stage_show(3);
    for (int i = 0; i < 9; i++) assert_pixel(15 + 10 * i, 10, WHITE, 0);
    assert_in_range(stage_count_lit(), 9 * 4, 10 * 4);
}

static void paint_placed(ce_frame_writer *frame, void *data) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_pass_push_clip(pass, (ce_rect){0, 0, 42, 96});
    ce_pass_push_transform(pass, (ce_pose){{40, -1970}, CE_PI / 2, {2, 2}}, NULL);
    ce_draw_particles(pass, particles);
    ce_pass_pop_transform(pass);
    ce_pass_pop_clip(pass);
}

static void paint_masked(ce_frame_writer *frame, void *data) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_pass_begin_mask(pass);
    ce_draw_rectangle(pass, (ce_rect){0, 0, 20, 96}, NULL);
    ce_pass_end_mask(pass, CE_MASK_OUTSIDE);
    ce_draw_particles(pass, particles);
    ce_pass_pop_mask(pass);
}

static void transforms_clips_and_masks_apply(void **state) {
    burst((ce_particle_desc){STEADY, ONE_SQUARE(4)}, 1000, 0);
    easel_show(paint_placed, NULL);
    easel_assert_block((ce_region){36, 26, 6, 8}, WHITE, BLACK);
    burst((ce_particle_desc){STEADY, ONE_SQUARE(8)}, 20, 20);
    easel_show(paint_masked, NULL);
    easel_assert_block((ce_region){20, 16, 4, 8}, WHITE, BLACK);
}

static void paint_sorted(ce_frame_writer *frame, void *data) {
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.sort = CE_SORT_Y});
    ce_draw_particle_layer(pass, particles, 0);
    ce_pass_set_sort_y(pass, 0);
    ce_draw_particle_layer(pass, particles, 1);
    ce_pass_set_sort_y(pass, NAN);
    ce_draw_rectangle(pass, (ce_rect){0, 0, 128, 120}, &(ce_shape_style){.color = BLUE});
}

static void in_a_sorted_pass_they_are_in_front_unless_told(void **state) {
    burst((ce_particle_desc){STEADY, ONE_SQUARE(4)}, 20, 20);
    burst((ce_particle_desc){STEADY, ONE_SQUARE(4), .layer = 1}, 60, 20);
    easel_show(paint_sorted, NULL);
    easel_assert_block((ce_region){18, 18, 4, 4}, WHITE, BLUE);
}

/* The left half shows only the world from (0, 0) to (64, 96). The right half shows the same through
 * a clip, in a target that is large enough to see every emission. */
static void paint_split(ce_frame_writer *frame, void *target) {
    ce_camera camera = ce_camera_screen();
    camera.viewport = (ce_rect){0, 0, 0.5f, 1};
    ce_draw_particles(ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera}), particles);
    const ce_camera wide = ce_camera_at((ce_vec2){0, 0});
    const ce_texture all = *(ce_texture *)target;
    ce_draw_particles(ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &wide, .target = all}),
                      particles);
    ce_sprite part = ce_sprite_at(all, (ce_vec2){96, 48});
    part.source = (ce_region){256, 256, 64, 96};
    ce_draw_sprite(ce_frame_begin_pass(frame, NULL), &part);
}

static void culling_leaves_out_nothing_that_shows(void **state) {
    ce_texture target;
    assert_ok(ce_target_create(rig.context, &(ce_target_desc){"all", 512, 512}, &target));
    uint64_t seed = 5;
    for (int i = 0; i < 24; i++) {
        clear(NULL);
        const float far = easel_between(&seed, 100, 120);
        ce_particle_desc part = {.rate = 800,
                                 .life_seconds = {0.25f},
                                 .sway_seconds = 0.3f,
                                 .colors = &white,
                                 .color_count = 1};
        ce_emit_desc desc = {.position = {-60, 48}};
        float *const causes[] = {&part.offset.x, &part.extent.x,   &part.speed.min, &part.gravity.x,
                                 &part.size.min, &desc.velocity.x, &part.sway,      &desc.scale};
        const float factors[] = {1, 1, 4, 32, 2, 4, 0.5f, 0.25f};
        *causes[i % 8] = far * factors[i % 8];
        part.drag = i < 16 ? 0 : 0.5f;
        part.local = i / 8 == 1;
        stage_emitter(stage_effect(part), desc);
        for (int step = 0; step < 3; step++) easel_show(paint_split, &target);
        if (stage_count_lit() == 0) fail_msg("case %d shows nothing", i);
        for (int y = 0; y < 96; y++)
            for (int x = 0; x < 64; x++) assert_pixel(x, y, easel_pixel(x + 64, y), 3);
    }
    easel_show(NULL, NULL);
    assert_ok(ce_texture_release(rig.context, target));
}

static uint64_t count_draw_calls(void) {
    const uint64_t before = ce_runtime_get_stats(rig.runtime).draw_calls;
    stage_show(1);
    return ce_runtime_get_stats(rig.runtime).draw_calls - before;
}

static void hundreds_of_bursts_take_a_draw_call_for_each_kind(void **state) {
    ce_particle_effect kinds[3];
    for (int i = 0; i < 3; i++)
        kinds[i] = stage_effect(
            (ce_particle_desc){STEADY, .count = 3 + i, .look = CE_PARTICLE_SQUARE, .size = {2}});
    act(ce_particles_burst(particles, kinds[0], (ce_vec2){900, 0}));
    assert_int_equal(count_draw_calls(), 0);
    for (int i = 0; i < 600; i++) {
        const ce_emit_desc desc = {{(float)(2 + i % 30 * 4), (float)(2 + (int)(i / 30) * 4)},
                                   .amount = (float)(1 + i % 7)};
        act(ce_particles_burst_with(particles, kinds[i % 3], &desc));
    }
    assert_int_equal(count_draw_calls(), 3);
    assert_int_equal(stage_count_lit(), 600 * 4);
}

static void each_particle_is_drawn_exactly_once(void **state) {
    const ce_color faint = {0, 1, 0, 255};
    const ce_particle_effect effect = stage_effect((ce_particle_desc){
        ONE_SQUARE(2), .colors = &faint, .color_count = 1, .blend = CE_BLEND_ADD});
    const int counts[] = {1, 250, 7, 86, 87, 1};
    for (int i = 0; i < 6; i++)
        act(ce_particles_burst_with(
            particles, effect,
            &(ce_emit_desc){{10 + 10 * (float)i, 10}, .amount = (float)counts[i]}));
    stage_show(1);
    for (int i = 0; i < 6; i++) assert_int_equal(easel_pixel(10 + 10 * i, 10).g, counts[i]);
}

static void paint_enlarged(ce_frame_writer *frame, void *system) {
    ce_camera camera = ce_camera_screen();
    camera.zoom = 4;
    ce_draw_particles(ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera}), system);
}

static void snap_puts_squares_on_whole_pixels(void **state) {
    ce_particles *snapped;
    ce_particle_effect effect;
    act(ce_particles_create(rig.context, &(ce_particles_desc){.snap = 1}, &snapped));
    act(ce_particles_add_effect(snapped, &(ce_particle_desc){STEADY, ONE_SQUARE(2.7f)}, 1,
                                &effect));
    act(ce_particles_burst(snapped, effect, (ce_vec2){10.2f, 5.9f}));
    easel_show(paint_enlarged, snapped);
    easel_assert_block((ce_region){36, 16, 12, 12}, WHITE, BLACK);
    act(ce_particles_destroy(snapped));
}

static void an_emitter_finishes_its_last_move_when_it_is_destroyed(void **state) {
    const ce_particle_desc parts[] = {{STEADY, .rate = 50, .look = CE_PARTICLE_SQUARE, .size = {2}},
                                      {STEADY, ONE_SQUARE(2), .local = true, .offset = {0, 20}}};
    ce_particle_effect effect;
    act(ce_particles_add_effect(particles, parts, 2, &effect));
    const ce_emitter rocket = stage_emitter(effect, (ce_emit_desc){.position = {4, 10}});
    act(ce_emitter_move(particles, rocket, (ce_vec2){54, 10}));
    stage_show(1);
    act(ce_emitter_move(particles, rocket, (ce_vec2){104, 10}));
    act(ce_emitter_destroy(particles, rocket));
    stage_show(3);
    for (int i = 0; i < 10; i++) assert_pixel(4 + 10 * i, 10, WHITE, 0);
    assert_pixel(104, 30, WHITE, 0);
    assert_int_equal(stage_count_lit(), 11 * 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_particle_moves_as_small_steps_would_move_it, clear),
        cmocka_unit_test_setup(a_burst_turns_and_scales_but_gravity_stays_upright, clear),
        cmocka_unit_test_setup(particles_fill_their_shapes_and_cones, clear),
        cmocka_unit_test_setup(size_and_colour_follow_the_particles_life, clear),
        cmocka_unit_test_setup(the_default_is_a_soft_dot_that_fades, clear),
        cmocka_unit_test_setup(layers_decide_what_is_blended_over_what, clear),
        cmocka_unit_test_setup(a_texture_spins_and_outlives_its_handle, clear),
        cmocka_unit_test_setup(a_clip_plays_with_its_durations_and_its_pivot, clear),
        cmocka_unit_test_setup(a_trail_lies_along_the_path_and_tapers, clear),
        cmocka_unit_test_setup(a_pictures_trail_is_soft_and_has_only_the_tint, clear),
        cmocka_unit_test_setup(sway_stays_within_its_reach, clear),
        cmocka_unit_test_setup(a_moving_emitter_spaces_its_particles_evenly, clear),
        cmocka_unit_test_setup(particles_inherit_their_emitters_velocity, clear),
        cmocka_unit_test_setup(local_particles_go_with_their_emitter, clear),
        cmocka_unit_test_setup(an_emitter_finishes_its_last_move_when_it_is_destroyed, clear),
        cmocka_unit_test_setup(playback_interpolates_between_steps, clear),
        cmocka_unit_test_setup(an_emitter_is_as_exact_after_a_year, clear),
        cmocka_unit_test_setup(transforms_clips_and_masks_apply, clear),
        cmocka_unit_test_setup(in_a_sorted_pass_they_are_in_front_unless_told, clear),
        cmocka_unit_test_setup(culling_leaves_out_nothing_that_shows, clear),
        cmocka_unit_test_setup(hundreds_of_bursts_take_a_draw_call_for_each_kind, clear),
        cmocka_unit_test_setup(each_particle_is_drawn_exactly_once, clear),
        cmocka_unit_test_setup(snap_puts_squares_on_whole_pixels, clear),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
