/* What comes out of the loopback device, judged by its samples. */
#include "encoders.h"

static const tone hum = {200, .frames = RATE}, pair = {200, 300, .frames = RATE};

static void pitch_and_rate_give_the_frequency(void **state) {
    const float pitches[] = {1, 2, 0.5f, 1.25f, 1 / 16.0f, 8};
    const int rates[] = {8000, 22050, 44100, 48000, 192000};
    booth_begin_loopback();
    for (size_t r = 0; r < CE_COUNT_OF(rates); r++) {
        ce_voice voice;
        play_with(make_tone((tone){800, .frames = rates[r], .rate = rates[r]}), &voice,
                  d.loop = true);
        for (size_t p = 0; p < CE_COUNT_OF(pitches); p++) {
            assert_ok(ce_voice_set_pitch(audio, voice, pitches[p]));
            assert_near(hertz_of(LEFT, settle()) / (800 * pitches[p]), 1, 0.001);
        }
        assert_ok(ce_voice_stop(audio, voice, 0));
    }
    assert_int_equal(ce_audio_get_stats(audio).underruns, 0);
    booth_end();
}

static void pan_moves_a_sound_steadily_across(void **state) {
    booth_begin_loopback();
    ce_voice voice;
    play_with(make_tone(hum), &voice, d.loop = true);
    double before = -2;
    for (int step = -4; step <= 4; step++) {
        assert_ok(ce_voice_set_pan(audio, voice, (float)step / 4));
        const int from = settle();
        const double left = level_of(LEFT, from), right = level_of(RIGHT, from);
        const double side = (right - left) / (right + left);
        assert_true(side > before);
        if (step % 4 == 0) assert_near(side, step / 4.0, 0.01);
        assert_near(hypot(left, right), 0.46, 0.05);
        before = side;
    }
    assert_near(jump_of(LEFT, 5 * MS, 200), 0, SMOOTH);
    booth_end();
}

static void stereo_keeps_its_sides_until_it_is_panned(void **state) {
    booth_begin_loopback();
    ce_voice voice;
    play_with(make_tone(pair), &voice, d.loop = true);
    int from = settle();
    assert_near(part_of(LEFT, from, 200), 0.5, 0.005);
    assert_near(part_of(RIGHT, from, 300), 0.5, 0.005);
    assert_near(part_of(LEFT, from, 300) + part_of(RIGHT, from, 200), 0, 0.005);
    for (int side = LEFT; side <= RIGHT; side++) {
        assert_ok(ce_voice_set_pan(audio, voice, side == LEFT ? -1 : 1));
        from = settle();
        assert_near(level_of(!side, from), 0, 0.005);
        assert_near(part_of(side, from, 200), part_of(side, from, 300), 0.01);
    }
    booth_end();
}

static void position_is_heard_from_the_listener(void **state) {
    booth_begin_loopback();
    ce_voice voice;
    play_with(make_tone(hum), &voice, (d.loop = true, d.range = 400));
    const double full = level_of(LEFT, settle());
    assert_ok(ce_audio_set_listener(audio, (ce_vec2){1000, 1000}));
    const struct {
        ce_vec2 offset;
        double left, right;
    } cases[] = {{{0, 30}, full, full}, {{0, -220}, full / 4, full / 4},
                 {{220, 0}, 0, 0.125},  {{-220, 0}, 0.125, 0},
                 {{300, 300}, 0, 0},    {{3e38f, -3e38f}, 0, 0}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const ce_vec2 position = ce_vec2_add((ce_vec2){1000, 1000}, cases[i].offset);
        assert_ok(ce_voice_set_position(audio, voice, position));
        const int from = settle();
        assert_near(level_of(LEFT, from), cases[i].left, 0.002);
        assert_near(level_of(RIGHT, from), cases[i].right, 0.002);
    }
    booth_end();
}

static void voices_add_up_through_their_buses(void **state) {
    booth_begin_loopback();
    play_with(make_tone(pair), NULL, d.volume = 0.5f);
    play_with(make_tone((tone){500, 500, .frames = RATE}), NULL, d.bus = CE_BUS_CUSTOM);
    assert_ok(ce_bus_set_volume(audio, CE_BUS_CUSTOM, 0.4f, 0));
    assert_ok(ce_bus_set_volume(audio, CE_BUS_MASTER, 0.5f, 0));
    int from = settle();
    assert_near(part_of(LEFT, from, 200), 0.125, 0.002);
    assert_near(part_of(LEFT, from, 500), 0.1, 0.002);
    assert_near(ce_bus_get_volume(audio, CE_BUS_CUSTOM), 0.4f, 0);
    assert_ok(ce_bus_stop(audio, CE_BUS_EFFECTS, 0));
    assert_ok(ce_bus_set_volume(audio, CE_BUS_MASTER, 4, 0));
    from = settle();
    assert_near(part_of(LEFT, from, 200), 0, 0.002);
    assert_near(part_of(LEFT, from, 500), 0.8, 0.005);
    booth_end();
}

static void a_loud_mix_is_limited_and_not_clipped(void **state) {
    booth_begin_loopback();
    ce_sound *sound = make_tone(pair);
    for (int i = 0; i < 20; i++) assert_ok(ce_sound_play(audio, sound, NULL, NULL));
    listen_for(200);
    const int from = listen_for(100);
    for (int i = from; i < tape_length; i++) assert_near(tape[i][LEFT], 0, 1.01);
    assert_near(part_of(LEFT, from, 200) / level_of(LEFT, from), 1, 0.01);
    booth_end();
}

static void fades_are_straight_lines(void **state) {
    booth_begin_loopback();
    ce_voice voice;
    play_with(make_tone(pair), &voice, (d.loop = true, d.fade_in_seconds = 0.4f));
    for (int i = 0; i < 8; i++) assert_near(level_of(LEFT, listen_for(50)), (i + 0.5) / 16, 0.012);
    for (int i = 0; i < 4; i++) {
        assert_ok(ce_voice_set_volume(audio, voice, 0.5f, 0.2f)); /* Again in each update. */
        assert_near(level_of(LEFT, listen_for(50)), 0.5 - (i + 0.5) / 16, 0.012);
    }
    assert_ok(ce_voice_stop(audio, voice, 0.2f));
    for (int i = 0; i < 4; i++)
        assert_near(level_of(LEFT, listen_for(50)), 0.25 - (i + 0.5) / 16, 0.012);
    assert_near(level_of(LEFT, settle()), 0, 0);
    assert_near(jump_of(LEFT, 0, 200), 0, SMOOTH);
    booth_end();
}

/* 190 Hz is in another phase at each block's edge. */
static void nothing_that_ends_or_starts_a_wave_clicks(void **state) {
    booth_begin((ce_audio_desc){CE_AUDIO_OUTPUT_LOOPBACK, .voice_limit = 1});
    ce_sound *sound = make_tone((tone){190, 190, .frames = RATE});
    for (int i = 0; i < 6; i++) {
        ce_voice first, thief;
        play_with(sound, &first, d.start_seconds = 0.0013 * (i + 1));
        listen_for(35);
        assert_ok(ce_voice_set_paused(audio, first, true));
        assert_near(level_of(LEFT, settle()), 0, 0);
        assert_ok(ce_voice_set_paused(audio, first, false));
        assert_near(level_of(LEFT, settle()), 0.5, 0.01);
        play_with(sound, &thief, d.start_seconds = 0.0007 * (i + 1));
        assert_false(ce_voice_is_playing(audio, first));
        assert_near(level_of(LEFT, settle()), 0.5, 0.01);
        assert_ok(ce_voice_stop(audio, thief, 0));
        assert_near(level_of(LEFT, settle()), 0, 0);
    }
    assert_near(jump_of(LEFT, 0, 190), 0, SMOOTH);
    booth_end();
}

static void a_paused_bus_starts_its_voices_on_one_sample(void **state) {
    booth_begin_loopback();
    ce_sound *sound = make_tone((tone){190, 190, .frames = RATE});
    assert_ok(ce_bus_set_paused(audio, CE_BUS_MUSIC, true));
    for (int i = 0; i < 4; i++) {
        play_with(sound, NULL, (d.bus = CE_BUS_MUSIC, d.volume = 0.25f));
        assert_near(level_of(LEFT, listen_for(15)), 0, 0);
    }
    assert_ok(ce_bus_set_paused(audio, CE_BUS_MUSIC, false));
    assert_near(level_of(LEFT, settle()), 0.5, 0.002);
    booth_end();
}

/* No update runs here, so this is also a game that has stalled. */
static void every_format_loops_without_a_jump(void **state) {
    const encoding formats[] = {WAV, FLAC, VORBIS, MP3};
    for (size_t f = 0; f < CE_COUNT_OF(formats); f++) {
        /* The tone has whole waves in the file and between the points, but not in an MP3 packet. */
        ce_bytes file = encode((tone){200, 300, .frames = 50 * 480}, formats[f]);
        for (int variant = 0; variant < 4; variant++) {
            booth_begin_loopback();
            const bool has_points = variant & 2, is_lossy = f >= 2;
            const ce_sound_desc desc = {variant & 1, has_points * 5003L,
                                        has_points * (5003L + 30 * 480L)};
            assert_ok(ce_music_play(audio, decode(file, desc), 0, NULL));
            listen_for(20);
            const int from = listen_for(variant == 1 ? 2200 : 1200);
            assert_near(jump_of(LEFT, from, 200), 0, is_lossy ? 0.03 : 0.0002);
            assert_near(part_of(LEFT, from, 200), 0.5, 0.01);
            assert_near(part_of(RIGHT, from, 300), 0.5, 0.01);
            assert_int_equal(ce_audio_get_stats(audio).underruns, 0);
            booth_end();
        }
        ce_bytes_free(&file);
    }
}

static void a_stream_sounds_as_the_decoded_sound_does(void **state) {
    const encoding formats[] = {WAV, FLAC, VORBIS, MP3};
    static float decoded[1200 * MS][2];
    uint64_t seed = 1;
    for (size_t f = 0; f < CE_COUNT_OF(formats); f++) {
        ce_bytes file = encode((tone){233, 1777, 3 * 44100, 44100}, formats[f]);
        for (int round = 0; round < 3; round++) {
            const int start = (int)test_random(&seed, 110000);
            const int end = round ? start + 12000 + (int)test_random(&seed, 9000) : 0;
            const double seconds = test_random(&seed, 3000) / 1000.0;
            for (int stream = 0; stream < 2; stream++) {
                booth_begin_loopback();
                play_with(decode(file, (ce_sound_desc){stream, start, end}), NULL,
                          (d.loop = true, d.start_seconds = seconds));
                listen_for(1200);
                if (!stream) memcpy(decoded, tape, sizeof decoded);
                booth_end();
            }
            assert_near(level_of(LEFT, 0), 0.5, 0.02);
            for (int i = 0; i < tape_length; i++) assert_near(tape[i][1], decoded[i][1], 0.0002);
        }
        ce_bytes_free(&file);
    }
}

static void music_fades_over_and_is_not_restarted(void **state) {
    booth_begin_loopback();
    ce_sound *first = make_tone(pair), *second = make_tone((tone){500, 500, .frames = RATE});
    ce_voice old, voice, again;
    assert_ok(ce_music_play(audio, first, 0, &old));
    listen_for(50);
    assert_ok(ce_music_play(audio, second, 0.4f, &voice));
    listen_for(150);
    assert_ok(ce_music_play(audio, second, 0.4f, &again));
    assert_int_equal(again.id, voice.id);
    const int from = listen_for(100);
    assert_near(part_of(LEFT, from, 200), 0.25, 0.02);
    assert_near(part_of(LEFT, from, 500), 0.25, 0.02);
    rig_step(41);
    assert_false(ce_voice_is_playing(audio, old));
    assert_ok(ce_music_play(audio, NULL, 0, &again));
    listen_for(150);
    assert_near(level_of(LEFT, settle()), 0, 0);
    booth_end();
}

static void music_leaves_other_layers_on_its_bus(void **state) {
    booth_begin_loopback();
    play_with(make_tone((tone){700, 700, .frames = RATE}), NULL,
              (d.bus = CE_BUS_MUSIC, d.loop = true, d.volume = 0.5f));
    assert_ok(ce_music_play(audio, make_tone(pair), 0, NULL));
    assert_near(part_of(LEFT, settle(), 700), 0.25, 0.002);
    assert_ok(ce_music_play(audio, NULL, 0, NULL));
    const int from = settle();
    assert_near(part_of(LEFT, from, 700), 0.25, 0.002);
    assert_near(part_of(LEFT, from, 200), 0, 0.002);
    booth_end();
}

static void variation_changes_the_take_the_pitch_and_the_volume(void **state) {
    booth_begin_loopback();
    ce_variation steps = {.semitones = 2, .quieter = 0.5f, .max_voices = 1};
    for (int i = 0; i < 3; i++)
        steps.sounds[2 * i + 1] = make_tone((tone){400 << i, 400 << i, .frames = RATE});
    double lowest = 2, highest = 0, quietest = 1;
    for (int i = 0, last = -1; i < 40; i++) {
        assert_ok(ce_sound_play_varied(audio, &steps, NULL, NULL));
        assert_int_equal(ce_audio_get_stats(audio).voices, 1);
        const int from = settle();
        const double octaves = log2(hertz_of(LEFT, from) / 400), level = level_of(LEFT, from);
        assert_int_not_equal(lround(octaves), last);
        last = (int)lround(octaves);
        lowest = fmin(lowest, 12 * (octaves - last));
        highest = fmax(highest, 12 * (octaves - last));
        quietest = fmin(quietest, level);
        assert_near(level, 0.375, 0.13);
    }
    assert_near(lowest, -1.75, 0.26);
    assert_near(highest, 1.75, 0.26);
    assert_near(quietest, 0.27, 0.03);

    steps = (ce_variation){{make_tone(hum)}, .max_voices = 3, .min_interval_seconds = 0.1f};
    for (int i = 0; i < 50; i++) {
        ce_voice voice;
        assert_ok(ce_sound_play_varied(audio, &steps, NULL, &voice));
        assert_int_equal(voice.id != 0, i % 10 == 0);
        rig_step(1);
    }
    assert_int_equal(ce_audio_get_stats(audio).voices, 1 + 3);
    booth_end();
}

static ce_result renew_audio(void *self, ce_tick *tick) {
    if (tick->index != 50) return CE_OK;
    CE_TRY(ce_audio_destroy(audio));
    return ce_audio_create(tick->context, &(ce_audio_desc){CE_AUDIO_OUTPUT_LOOPBACK}, &audio);
}

static void variation_starts_afresh_in_another_audio(void **state) {
    booth_begin_game(renew_audio, NULL);
    const ce_variation steps = {{make_tone(hum), make_tone(hum)}, .min_interval_seconds = 0.1f};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 50; i++) {
            ce_voice voice;
            rig_step(1);
            assert_ok(ce_sound_play_varied(audio, &steps, NULL, &voice));
            assert_int_equal(voice.id != 0, i % 10 == 0);
        }
        rig_step(1);
    }
    booth_end();
}

static void a_sound_plays_out_after_the_game_is_done_with_it(void **state) {
    booth_begin_loopback();
    ce_bytes file = encode((tone){200, 200, .frames = 300 * MS}, FLAC);
    ce_sound *sound;
    ce_voice voice;
    assert_ok(ce_sound_decode(rig.context, NULL, file.data, file.size,
                              &(ce_sound_desc){.stream = true}, &sound));
    ce_bytes_free(&file);
    assert_ok(ce_sound_play(audio, sound, NULL, &voice));
    ce_sound_release(sound);
    rig_step(31);
    assert_false(ce_voice_is_playing(audio, voice));
    const long long held = rig.heap.live_bytes;
    assert_near(level_of(LEFT, listen_for(300)), 0.5, 0.003);
    assert_near(level_of(LEFT, settle()), 0, 0);
    assert_true(rig.heap.live_bytes < held);
    booth_end();
}

/* On the way it passes ratios such as 1 and 3 / 2, at which a resampler may lose its place. */
static void a_sliding_pitch_makes_no_click(void **state) {
    booth_begin_loopback();
    ce_voice voice;
    play_with(make_tone((tone){190, 190, .frames = RATE}), &voice, d.loop = true);
    for (int i = 0; i <= 100; i++) {
        assert_ok(ce_voice_set_pitch(audio, voice, 0.5f + (float)i / 100));
        listen_for(5);
    }
    assert_near(jump_of(LEFT, 5 * MS, 190), 0, 0.001);
    booth_end();
}

static void a_sudden_peak_is_limited_and_the_level_comes_back(void **state) {
    booth_begin_loopback();
    play_with(make_tone(pair), NULL, d.loop = true);
    ce_sound *boom = make_tone((tone){50, 1000, .frames = 100 * MS});
    for (int i = 1; i <= 8; i++) {
        play_with(boom, NULL, d.volume = (float)i * 2);
        listen_for(85);
    }
    listen_for(1200);
    assert_near(level_of(LEFT, settle()), 0.5, 0.002);
    for (int i = 0; i < 2 * tape_length; i++) assert_near(tape[i / 2][i % 2], 0, 1.0001);
    booth_end();
}

static void the_mix_is_the_same_in_pieces_of_any_size(void **state) {
    static float whole[300 * MS][2];
    uint64_t seed = 3;
    for (int in_pieces = 0; in_pieces < 2; in_pieces++) {
        booth_begin_loopback();
        play_with(make_tone(pair), NULL, (d.pitch = 1.3f, d.fade_in_seconds = 0.1f));
        for (size_t at = 0, count; at < CE_COUNT_OF(whole); at += count) {
            count = CE_COUNT_OF(whole) - at;
            if (in_pieces) count = 1 + test_random(&seed, 700) % count;
            assert_ok(ce_audio_render(audio, (float *)(in_pieces ? tape : whole) + 2 * at, count));
        }
        booth_end();
    }
    assert_memory_equal(tape, whole, sizeof whole);
}

static void a_stream_that_is_cut_or_damaged_sounds_as_the_decoded_sound_does(void **state) {
    const encoding formats[] = {WAV, FLAC, VORBIS, MP3};
    static float decoded[500 * MS][2];
    for (size_t i = 0; i < 2 * CE_COUNT_OF(formats); i++) {
        ce_bytes file = encode((tone){233, 1777, 3 * 44100, 44100}, formats[i / 2]);
        if (i % 2)
            memset(file.data + file.size / 2, 0, 1100);
        else
            file.size = file.size * 5 / 6;
        for (int stream = 0; stream < 2; stream++) {
            booth_begin_loopback();
            rig.expects_complaints = true;
            play_with(decode(file, (ce_sound_desc){stream, 80000}), NULL,
                      (d.loop = true, d.pitch = 8));
            assert_near(level_of(LEFT, listen_for(500)), 0.5, 0.02);
            if (!stream) memcpy(decoded, tape, sizeof decoded);
            booth_end();
        }
        assert_memory_equal(tape, decoded, sizeof decoded);
        ce_bytes_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pitch_and_rate_give_the_frequency),
        cmocka_unit_test(pan_moves_a_sound_steadily_across),
        cmocka_unit_test(stereo_keeps_its_sides_until_it_is_panned),
        cmocka_unit_test(position_is_heard_from_the_listener),
        cmocka_unit_test(voices_add_up_through_their_buses),
        cmocka_unit_test(a_loud_mix_is_limited_and_not_clipped),
        cmocka_unit_test(fades_are_straight_lines),
        cmocka_unit_test(nothing_that_ends_or_starts_a_wave_clicks),
        cmocka_unit_test(a_paused_bus_starts_its_voices_on_one_sample),
        cmocka_unit_test(every_format_loops_without_a_jump),
        cmocka_unit_test(a_stream_sounds_as_the_decoded_sound_does),
        cmocka_unit_test(music_fades_over_and_is_not_restarted),
        cmocka_unit_test(music_leaves_other_layers_on_its_bus),
        cmocka_unit_test(variation_changes_the_take_the_pitch_and_the_volume),
        cmocka_unit_test(variation_starts_afresh_in_another_audio),
        cmocka_unit_test(a_sound_plays_out_after_the_game_is_done_with_it),
        cmocka_unit_test(a_sliding_pitch_makes_no_click),
        cmocka_unit_test(a_sudden_peak_is_limited_and_the_level_comes_back),
        cmocka_unit_test(the_mix_is_the_same_in_pieces_of_any_size),
        cmocka_unit_test(a_stream_that_is_cut_or_damaged_sounds_as_the_decoded_sound_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
