/* Keeping time with the speakers, live and in a replay. */
#include "booth.h"

#include "support/scratch.h"

static struct {
    ce_voice voice;
    double clock, heard, level;
} seen;

static ce_result look(void *self, ce_tick *tick) {
    seen.clock = ce_audio_get_clock_seconds(audio, tick);
    seen.heard = ce_voice_get_heard_seconds(audio, seen.voice, tick);
    seen.level = ce_bus_get_level(audio, CE_BUS_EFFECTS, tick);
    return CE_OK;
}

static void begin(void) {
    seen.voice.id = 0;
    booth_begin_game(look, NULL);
}

static void voices_start_on_their_very_samples(void **state) {
    begin();
    ce_sound *click;
    assert_ok(
        ce_sound_create(rig.context, &(ce_samples){(float[]){0.5f, 0.5f}, 1, 2}, NULL, &click));
    keep(click);
    listen_for(33);
    rig_step(1);
    assert_near(seen.clock, 0.033, 1e-9);
    for (int beat = 1; beat <= 20; beat++)
        play_with(click, NULL, d.at_clock_seconds = beat * 2003.0 / RATE);
    listen_for(447);
    /* A pause puts off all that is still to come by the same time. */
    assert_ok(ce_bus_set_paused(audio, CE_BUS_EFFECTS, true));
    listen_for(105);
    assert_ok(ce_bus_set_paused(audio, CE_BUS_EFFECTS, false));
    listen_for(500);
    for (int i = 1; i < tape_length; i++) {
        const int due = i < 485 * MS ? i : i < 585 * MS ? 1 : i - 100 * MS;
        assert_near(tape[i][LEFT], due % 2003 == 0 && due <= 20 * 2003 ? 0.5 : 0, 1e-6);
    }
    booth_end();
}

static void a_voice_that_is_started_too_late_is_still_in_time(void **state) {
    begin();
    const tone song = {233, 233, .frames = RATE};
    listen_for(402);
    rig_step(1);
    play_with(make_tone(song), &seen.voice, d.at_clock_seconds = 0.1);
    assert_near(ce_voice_get_seconds(audio, seen.voice), 0.302, 1e-6);
    for (int i = listen_for(100) + 10 * MS; i < tape_length; i++)
        assert_near(tape[i][LEFT], tone_at(song, i - 100 * MS, LEFT), 1e-4);
    booth_end();
}

static void the_heard_place_follows_stalls_pitch_pauses_and_loops(void **state) {
    begin();
    play_with(make_tone((tone){200, 200, 22050, 22050}), &seen.voice, d.loop = true);
    listen_for(702);
    rig_step(1);
    assert_near(seen.heard, 0.702, 2e-4);
    assert_near(ce_voice_get_seconds(audio, seen.voice), 0.01, 1e-6);
    assert_near(seen.level, 0.5, 0.001);
    listen_for(3);
    assert_ok(ce_voice_set_pitch(audio, seen.voice, 2));
    listen_for(200);
    rig_step(1);
    assert_near(seen.heard, 0.105, 2e-4);
    assert_ok(ce_voice_set_paused(audio, seen.voice, true));
    listen_for(100);
    rig_step(1);
    assert_near(seen.heard, 0.115, 2e-4);
    assert_near(seen.level, 0.125, 0.02);
    assert_ok(ce_voice_seek(audio, seen.voice, 0.04));
    listen_for(20);
    rig_step(1);
    assert_near(seen.heard, 0.04, 1e-6);
    booth_end();
}

typedef struct band {
    ce_sound *drum;
    ce_voice stream, synth;
    double latest, loudest;
} band;

static void hum(void *self, float *samples, size_t frame_count) {
    for (size_t i = 0; i < frame_count; i++) samples[i] += 0.01f;
}

/* All that it does hangs on what the speakers do. */
static ce_result jam(void *self, ce_tick *tick) {
    band *b = self;
    static const float packet[RATE / 4] = {0.5f};
    if (!b->drum) {
        CE_TRY(ce_sound_create(tick->context, &(ce_samples){packet, 30L * MS}, NULL, &b->drum));
        CE_TRY(ce_stream_play(audio, NULL, NULL, &b->stream));
    }
    CE_TRY(look(NULL, tick));
    ce_voice_desc desc = ce_voice_desc_default();
    desc.at_clock_seconds = seen.clock + 0.02;
    const ce_variation drums = {{b->drum}, .semitones = 12, .max_voices = 3};
    if (tick->index % 3 == 0) CE_TRY(ce_sound_play_varied(audio, &drums, &desc, &seen.voice));
    if (tick->index % 7 == 0) CE_TRY(ce_voice_seek(audio, seen.voice, 0.001));
    CE_TRY(ce_voice_stop(audio, b->synth, 0));
    CE_TRY(ce_stream_play(audio, &(ce_stream_desc){.fill = hum}, NULL, &b->synth));
    CE_TRY(ce_bus_set_effect(audio, CE_BUS_EFFECTS, tick->index % 2 ? hum : NULL, NULL));
    CE_TRY(ce_bus_set_echo(audio, CE_BUS_MASTER, &(ce_echo){(float)(tick->index % 2)}, 0));
    const size_t room = ce_stream_get_room(audio, b->stream, tick);
    CE_TRY(ce_stream_write(audio, b->stream, packet, room));
    const double all[] = {seen.clock,
                          seen.heard,
                          seen.level,
                          (double)room,
                          ce_voice_get_seconds(audio, seen.voice),
                          ce_voice_get_seconds(audio, b->stream),
                          ce_audio_get_stats(audio).voices};
    ce_tick_hash(tick, all, sizeof all);
    b->latest = seen.clock;
    b->loudest = fmax(b->loudest, seen.level);
    return CE_OK;
}

static atomic_int rendered;

static void render_until_told(void *done) {
    float samples[2 * 100];
    for (; !*(atomic_bool *)done; rendered++)
        if (ce_audio_render(audio, samples, 100) != CE_OK) abort();
}

static void a_replay_hears_what_the_recording_did(void **state) {
    const ce_path path = test_scratch_path("jam.replay");
    band runs[3] = {0};
    for (int run = 0; run < 3; run++) {
        rig_desc desc = booth_desc(
            (ce_audio_desc){.output = run == 1 ? CE_AUDIO_OUTPUT_NONE : CE_AUDIO_OUTPUT_LOOPBACK});
        desc.hooks.update = jam;
        desc.game = &runs[run];
        *(run ? &desc.context.replay_path : &desc.context.record_path) = path.text;
        seen.voice.id = 0;
        rig_begin(&desc);
        atomic_bool done = false;
        ce_thread thread;
        if (run == 0) assert_ok(ce_thread_start(&thread, "host", render_until_told, &done));
        for (int i = 1; i <= 60; i++) {
            rig_step(1);
            const int enough = rendered + 8;
            if (run == 0) test_await(rendered >= enough);
        }
        done = true;
        if (run == 0) ce_thread_join(&thread);
        assert_ok(ce_runtime_end(rig.runtime));
        rig_destroy();
        assert_true(runs[run].latest > 0.9 && runs[run].latest == runs[0].latest);
        assert_true(runs[run].loudest > 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voices_start_on_their_very_samples),
        cmocka_unit_test(a_voice_that_is_started_too_late_is_still_in_time),
        cmocka_unit_test(the_heard_place_follows_stalls_pitch_pauses_and_loops),
        cmocka_unit_test(a_replay_hears_what_the_recording_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
