/* The effects of a bus, judged by the samples of the loopback output. */
#include "booth.h"

static void loop(double hertz, int bus) {
    play_with(make_tone((tone){hertz, hertz, .frames = RATE}), NULL,
              (d.loop = true, d.bus = bus, d.volume = 0.5f));
}

static void play_click(void) {
    ce_sound *click;
    assert_ok(
        ce_sound_create(rig.context, &(ce_samples){(float[]){0.5f, 0.5f}, 1, 2}, NULL, &click));
    assert_ok(ce_sound_play(audio, keep(click), NULL, NULL));
}

static void filters_have_a_butterworth_response(void **state) {
    for (int is_high = 0; is_high < 2; is_high++) {
        booth_begin_loopback();
        const int bus = is_high ? CE_BUS_MASTER : CE_BUS_MUSIC;
        for (int hertz = 100; hertz <= 1600; hertz *= 4) loop(hertz, CE_BUS_MUSIC);
        assert_ok((is_high ? ce_bus_set_high_pass : ce_bus_set_low_pass)(audio, bus, 400, 0));
        const int from = settle();
        for (int hertz = 100; hertz <= 1600; hertz *= 4)
            assert_near(part_of(RIGHT, from, hertz),
                        0.25 / sqrt(1 + pow(hertz / 400.0, is_high ? -4 : 4)), 0.001);
        booth_end();
    }
}

static void a_filter_sweeps_through_the_octaves_and_comes_off(void **state) {
    booth_begin_loopback();
    loop(2000, CE_BUS_EFFECTS);
    assert_ok(ce_bus_set_low_pass(audio, CE_BUS_EFFECTS, 200, 2));
    listen_for(980);
    assert_near(level_of(LEFT, listen_for(40)), 0.25 / sqrt(2), 0.005);
    listen_for(1000);
    assert_near(level_of(LEFT, settle()), 0.0025, 0.0002);
    assert_ok(ce_bus_set_low_pass(audio, CE_BUS_EFFECTS, 0, 0.1f));
    listen_for(100);
    assert_near(level_of(LEFT, settle()), 0.25, 1e-4);
    booth_end();
}

static void no_change_of_an_effect_clicks(void **state) {
    booth_begin_loopback();
    loop(190, CE_BUS_EFFECTS);
    uint64_t seed = 5;
    for (int i = 0; i < 150; i++) {
        const float x = (float)test_random(&seed, 4) / 4, y = (float)test_random(&seed, 100) / 200;
        const ce_echo echo = {x / 2, 0.01f + y / 9, y};
        const ce_reverb reverb = {x / 2, 0.1f + 4 * y};
        const uint32_t kind = test_random(&seed, 5);
        if (kind == 0) assert_ok(ce_bus_set_low_pass(audio, 0, x * x * x * 6000, 0));
        if (kind == 1) assert_ok(ce_bus_set_high_pass(audio, 0, x * x * x * 2000, 0));
        if (kind == 2) assert_ok(ce_bus_set_echo(audio, 0, &echo, 0));
        if (kind == 3) assert_ok(ce_bus_set_reverb(audio, 0, &reverb, 0));
        if (kind == 4) assert_ok(ce_bus_set_volume(audio, 0, 0.25f + x, 0));
        listen_for(15);
    }
    assert_near(jump_of(LEFT, 5 * MS, 190), 0, SMOOTH);
    booth_end();
}

static void an_echo_repeats_after_its_voice_has_ended(void **state) {
    booth_begin_loopback();
    assert_ok(ce_bus_set_echo(audio, CE_BUS_EFFECTS, &(ce_echo){0.8f, 0.3f, 0.5f}, 0));
    play_click();
    listen_for(1000);
    for (int i = 0; i < tape_length; i++)
        assert_near(tape[i][LEFT],
                    i % (300 * MS) ? 0
                    : i            ? 0.8 / (1 << i / (300 * MS))
                                   : 0.5,
                    1e-5);

    /* It fades out, and nothing of it is left when it comes back. */
    assert_ok(ce_bus_set_echo(audio, CE_BUS_EFFECTS, NULL, 0.4f));
    listen_for(500);
    assert_near(tape[1200L * MS][LEFT], 0.05 / 2, 0.001);
    assert_ok(ce_bus_set_echo(audio, CE_BUS_EFFECTS, &(ce_echo){1, 2}, 0));
    assert_near(level_of(LEFT, listen_for(2100)), 0, 0);
    booth_end();
}

static void a_reverb_decays_in_its_time_at_the_loudness_of_its_input(void **state) {
    for (int seconds = 1; seconds <= 3; seconds += 2) {
        booth_begin_loopback();
        assert_ok(
            ce_bus_set_reverb(audio, CE_BUS_MASTER, &(ce_reverb){1, (float)seconds, 20000}, 0));
        play_click();
        listen_for(300);
        const double early = level_of(LEFT, listen_for(200));
        listen_for(500 * seconds - 200);
        const double late = level_of(LEFT, listen_for(200));
        assert_near(20 * log10(late / early), -33, 6);
        double energy = 0, shared = 0;
        for (int i = 1; i < tape_length; i++) {
            energy += tape[i][LEFT] * tape[i][LEFT];
            shared += tape[i][LEFT] * tape[i][RIGHT];
        }
        assert_near(energy / 0.25, 0.75, 0.35);
        assert_near(shared / energy, 0, 0.2);

        assert_ok(ce_bus_set_volume(audio, CE_BUS_MASTER, 0, 0));
        assert_near(level_of(LEFT, settle()), 0, 0);
        booth_end();
    }
}

static void keep_left(void *calls, float *samples, size_t frame_count) {
    if (++*(int *)calls == 3) samples[0] = NAN, samples[2] = INFINITY;
    for (size_t i = 0; i < frame_count; i++) samples[2 * i + 1] = 0;
}

static void the_games_effect_runs_until_it_is_taken_off(void **state) {
    booth_begin_loopback();
    loop(200, CE_BUS_CUSTOM);
    int calls = 0;
    assert_ok(ce_bus_set_effect(audio, CE_BUS_CUSTOM, keep_left, &calls));
    assert_ok(ce_bus_set_low_pass(audio, CE_BUS_MASTER, 10000, 0));
    listen_for(2000);
    const int from = settle();
    assert_near(level_of(LEFT, from), 0.25, 0.001);
    assert_near(level_of(RIGHT, from), 0, 0);
    assert_ok(ce_bus_set_effect(audio, CE_BUS_CUSTOM, NULL, NULL));
    assert_near(level_of(RIGHT, settle()), 0.25, 0.001);
    assert_int_equal(calls, 2130 / 5);
    booth_end();
}

static void a_buss_pitch_is_heard_and_simulated(void **state) {
    booth_begin_loopback();
    ce_voice voice;
    play_with(make_tone((tone){400, .frames = RATE}), &voice, d.pitch = 2);
    assert_ok(ce_bus_set_pitch(audio, CE_BUS_EFFECTS, 1.5f));
    assert_ok(ce_bus_set_pitch(audio, CE_BUS_MASTER, 0.25f));
    assert_ok(ce_bus_set_pitch(audio, CE_BUS_MUSIC, 4));
    assert_near(hertz_of(LEFT, settle()), 300, 0.3);
    rig_step(20);
    assert_near(ce_voice_get_seconds(audio, voice), 0.15, 1e-6);
    booth_end();
}

static void music_ducks_under_speech_and_comes_back(void **state) {
    booth_begin_loopback();
    loop(200, CE_BUS_MUSIC);
    assert_ok(ce_bus_duck(audio, CE_BUS_MUSIC, CE_BUS_CUSTOM, 0.2f, 0.4f));
    assert_ok(ce_bus_duck(audio, CE_BUS_MUSIC, CE_BUS_EFFECTS, 0.6f, 0));
    assert_near(part_of(LEFT, settle(), 200), 0.25, 0.001);
    loop(500, CE_BUS_EFFECTS);
    listen_for(30);
    assert_near(part_of(LEFT, settle(), 200), 0.15, 0.001);
    loop(700, CE_BUS_CUSTOM);
    listen_for(30);
    assert_near(part_of(LEFT, settle(), 200), 0.05, 0.001);
    assert_ok(ce_bus_stop(audio, CE_BUS_EFFECTS, 0));
    assert_ok(ce_bus_stop(audio, CE_BUS_CUSTOM, 0));
    listen_for(100);
    assert_near(level_of(LEFT, listen_for(150)), 0.05, 0.001);
    listen_for(180);
    assert_near(level_of(LEFT, listen_for(50)), 0.15, 0.01);
    listen_for(200);
    assert_near(level_of(LEFT, settle()), 0.25, 0.001);
    booth_end();
}

static void bad_values_are_named_and_change_nothing(void **state) {
    booth_begin_loopback();
    rig.expects_complaints = true;
    loop(200, CE_BUS_EFFECTS);
    assert_fails(ce_bus_set_low_pass(audio, 0, NAN, 0), CE_ERROR_ARGUMENT, "cutoff");
    assert_fails(ce_bus_set_high_pass(audio, 0, 30000, 0), CE_ERROR_ARGUMENT, "to 20000");
    assert_fails(ce_bus_set_echo(audio, 0, &(ce_echo){1, 3}, 0), CE_ERROR_ARGUMENT, "delay is 3");
    assert_fails(ce_bus_set_echo(audio, 0, &(ce_echo){1, 1, 1}, 0), CE_ERROR_ARGUMENT, "feedback");
    assert_fails(ce_bus_set_reverb(audio, 0, &(ce_reverb){1, -1}, 0), CE_ERROR_ARGUMENT, "decay");
    assert_fails(ce_bus_duck(audio, 0, 0, 0.5f, 0), CE_ERROR_ARGUMENT, "itself");
    assert_fails(ce_bus_duck(audio, 0, CE_BUS_MASTER, 0.5f, 0), CE_ERROR_ARGUMENT, "under is -1");
    assert_near(level_of(LEFT, settle()), 0.25, 1e-4);
    booth_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_have_a_butterworth_response),
        cmocka_unit_test(a_filter_sweeps_through_the_octaves_and_comes_off),
        cmocka_unit_test(no_change_of_an_effect_clicks),
        cmocka_unit_test(an_echo_repeats_after_its_voice_has_ended),
        cmocka_unit_test(a_reverb_decays_in_its_time_at_the_loudness_of_its_input),
        cmocka_unit_test(the_games_effect_runs_until_it_is_taken_off),
        cmocka_unit_test(a_buss_pitch_is_heard_and_simulated),
        cmocka_unit_test(music_ducks_under_speech_and_comes_back),
        cmocka_unit_test(bad_values_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
