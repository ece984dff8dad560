/* The real output, on PulseAudio servers that start late, change, die and freeze. */
#include "encoders.h"
#include "programs/sound_server.h"

#include <dirent.h>
#include <signal.h>
#include <unistd.h>

/* libpulse hands buffers between threads through lock-free lists, which the sanitizer cannot see.
 */
// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's name.
const char *__tsan_default_suppressions(void) {
    return "race:libpulsecommon\n";
}

/* Puts the recording on the tape, from where it is first loud, and returns `tape_length`. */
static int recorder_read(void) {
    ce_time_sleep(20 * CE_MILLISECOND);
    FILE *file = fopen(recorder_path().text, "rb");
    assert_non_null(file);
    bool is_loud = false;
    while (!is_loud && fread(tape, sizeof *tape, 1, file)) is_loud = fabsf(tape[0][LEFT]) > 0.4f;
    tape_length = is_loud ? (int)fread(tape, sizeof *tape, CE_COUNT_OF(tape), file) : 0;
    fclose(file);
    return tape_length;
}

static const ce_audio_desc on_device = {.output = CE_AUDIO_OUTPUT_DEVICE};

/* The audio thread may complain as soon as it starts. */
static void begin_on_device(void) {
    const rig_desc desc = booth_desc(on_device);
    assert_ok(rig_create(&desc));
    rig.expects_complaints = true;
    assert_ok(ce_runtime_begin(rig.runtime));
}

static void begin_with_music(ce_voice *voice) {
    begin_on_device();
    ce_bytes file = encode((tone){190, 190, .frames = RATE / 2}, FLAC);
    assert_ok(ce_music_play(audio, decode(file, (ce_sound_desc){.stream = true}), 0, voice));
    ce_bytes_free(&file);
}

static void start_speakers(server_role role) {
    server_start(role);
    server_add_sink(role, "speakers");
    recorder_start(role, "speakers");
}

/* Waits for the last tenth of a second to be the music. */
static void await_music(void) {
    test_await(recorder_read() > 100 * MS &&
               fabs(part_of(LEFT, tape_length - 100 * MS, 190) - 0.5) < 0.01);
}

static bool has_device(void) {
    return ce_audio_get_stats(audio).has_device;
}

static int count_entries(const char *folder) {
    DIR *list = opendir(folder);
    int count = 0;
    while (list && readdir(list)) count++;
    if (list) closedir(list);
    return count;
}

static void music_goes_on_through_a_stall_and_ends_with_no_click(void **state) {
    start_speakers(SERVER_DEFAULT);
    begin_with_music(NULL);
    test_await(recorder_read() > 0);
    rig_step(1);
    test_await(recorder_read() > 2300 * MS);
    rig_step(1);
    assert_int_equal(ce_audio_get_stats(audio).underruns, 0);
    booth_end();
    assert_int_equal(rig.complaints, 0);
    test_await(level_of(LEFT, recorder_read() - MS) == 0);
    assert_near(jump_of(LEFT, 0, 190), 0, 0.004);
    tape_length = 2 * RATE;
    assert_near(part_of(LEFT, 0, 190), 0.5, 0.01);
}

static double clock_seconds, heard_seconds;
static ce_voice timed;

static ce_result read_clock(void *self, ce_tick *tick) {
    clock_seconds = ce_audio_get_clock_seconds(audio, tick);
    heard_seconds = ce_voice_get_heard_seconds(audio, timed, tick);
    return CE_OK;
}

static void the_clock_keeps_time_with_a_device_that_opens_late(void **state) {
    start_speakers(SERVER_DEFAULT);
    rig_desc desc = booth_desc(on_device);
    desc.hooks.update = read_clock;
    rig_begin(&desc);
    play_with(make_tone((tone){190, 190, .frames = 70 * 8000, 8000}), &timed,
              d.at_clock_seconds = 0.001);
    test_await(has_device());
    double before = 0, end = 0;
    while (!end || before < end) {
        ce_time_sleep(CE_MILLISECOND);
        rig_step(1);
        assert_true(clock_seconds >= before);
        if (!end) end = clock_seconds + 0.5;
        before = clock_seconds;
    }
    /* The two are read one after the other, and a busy machine may come between them. */
    test_await((rig_step(1), fabs(clock_seconds - 0.001 - heard_seconds) < 0.0005));
    booth_end();
}

static void sound_follows_the_default_output(void **state) {
    start_speakers(SERVER_DEFAULT);
    begin_with_music(NULL);
    await_music();
    server_add_sink(SERVER_DEFAULT, "headset");
    server_command(SERVER_DEFAULT, "set-default-sink", "headset");
    test_await(level_of(LEFT, recorder_read() - 100 * MS) == 0);
    recorder_start(SERVER_DEFAULT, "headset");
    await_music();

    recorder_start(SERVER_DEFAULT, "speakers");
    server_command(SERVER_DEFAULT, "unload-module", "2"); /* The headset is pulled out. */
    await_music();
    booth_end();
    assert_int_equal(rig.complaints, 0);
}

static void with_no_device_the_game_runs_and_is_told_once(void **state) {
    FILE *errors = tmpfile();
    const int real_errors = dup(STDERR_FILENO);
    assert_true(errors && real_errors >= 0);
    dup2(fileno(errors), STDERR_FILENO);
    ce_voice voice;
    begin_with_music(&voice);
    test_await(rig.complaints);
    const long written = ftell(errors); /* What the rig prints of the warning, at most. */
    const int files = count_entries("/proc/self/fd");
    ce_time_sleep(CE_SECOND); /* It tries twice more. */
    dup2(real_errors, STDERR_FILENO);
    close(real_errors);
    assert_int_equal(ftell(errors), written);
    test_await(count_entries("/proc/self/fd") < files);
    fclose(errors);

    rig_step(10);
    assert_near(ce_voice_get_seconds(audio, voice), 0.1, 1e-9);
    assert_false(has_device());
    booth_end();
    assert_int_equal(rig.complaints, 1);
}

static void sound_starts_when_a_server_and_then_a_device_appear(void **state) {
    begin_with_music(NULL);
    test_await(rig.complaints);
    const int files = count_entries("/proc/self/fd");
    server_start(SERVER_DEFAULT);
    ce_time_sleep(2100 * CE_MILLISECOND); /* It tries the server, which has no output. */
    assert_false(has_device());
    server_add_sink(SERVER_DEFAULT, "speakers");
    recorder_start(SERVER_DEFAULT, "speakers");
    await_music();
    assert_int_equal(ce_audio_get_stats(audio).devices, 1);
    booth_end();
    assert_int_equal(rig.complaints, 1);
    servers_end();
    assert_true(count_entries("/proc/self/fd") <= files);
}

static void alsa_plays_until_a_server_starts(void **state) {
    start_speakers(SERVER_BEHIND_ALSA);
    begin_with_music(NULL);
    await_music();
    start_speakers(SERVER_DEFAULT);
    await_music();
    assert_int_equal(server_count_streams(SERVER_BEHIND_ALSA), 0);
    booth_end();
}

static void a_lost_device_is_reopened_and_the_music_goes_on(void **state) {
    const int threads = count_entries("/proc/self/task");
    start_speakers(SERVER_DEFAULT);
    begin_with_music(NULL);
    await_music();
    server_kill(SERVER_DEFAULT);
    test_await(rig.complaints);
    assert_false(has_device());
    rig_step(13);
    start_speakers(SERVER_DEFAULT);
    await_music();
    assert_true(has_device());
    assert_true(ce_audio_get_stats(audio).devices >= 2);
    booth_end();
    assert_int_equal(rig.complaints, 1);
    test_await(count_entries("/proc/self/task") <= threads);
}

static void music_comes_back_when_a_frozen_server_does(void **state) {
    start_speakers(SERVER_DEFAULT);
    begin_with_music(NULL);
    await_music();
    server_signal(SERVER_DEFAULT, SIGSTOP);
    test_await(rig.complaints);
    server_signal(SERVER_DEFAULT, SIGCONT);
    test_await(has_device() && server_count_streams(SERVER_DEFAULT) == 1);
    recorder_start(SERVER_DEFAULT, "speakers");
    await_music();
    booth_end();
    assert_int_equal(rig.complaints, 1);
}

static void it_ends_at_once_while_the_device_opens(void **state) {
    server_start(SERVER_DEFAULT);
    server_add_sink(SERVER_DEFAULT, "speakers");
    for (int i = 0; i < 8; i++) {
        booth_begin(on_device);
        ce_time_sleep(3 * CE_MILLISECOND * i);
        booth_end();
    }
}

static void a_run_with_no_window_opens_no_device(void **state) {
    start_speakers(SERVER_DEFAULT);
    booth_begin((ce_audio_desc){0});
    assert_ok(ce_music_play(audio, make_tone((tone){200, 200, .frames = RATE}), 0, NULL));
    ce_time_sleep(200 * CE_MILLISECOND);
    assert_int_equal(server_count_streams(SERVER_DEFAULT), 0);
    assert_int_equal(ce_audio_get_stats(audio).devices, 0);
    booth_end();
}

static void a_stuck_device_holds_up_neither_the_game_nor_its_end(void **state) {
    const int threads = count_entries("/proc/self/task");
    start_speakers(SERVER_DEFAULT);
    for (int opens_first = 0; opens_first < 2; opens_first++) {
        if (!opens_first) server_signal(SERVER_DEFAULT, SIGSTOP);
        begin_on_device();
        if (opens_first) test_await(has_device());
        server_signal(SERVER_DEFAULT, SIGSTOP);
        ce_sound *sound = make_tone((tone){200, .frames = 20 * MS});
        for (int i = 0; i < 3000; i++) {
            assert_ok(ce_sound_play(audio, sound, NULL, NULL));
            if (i % 100 == 0) rig_step(1);
        }
        booth_end();
        assert_int_equal(rig.complaints, 1);

        /* The thread that was left behind closes the device when it can. */
        server_signal(SERVER_DEFAULT, SIGCONT);
        test_await(count_entries("/proc/self/task") <= threads);
        test_await(server_count_streams(SERVER_DEFAULT) == 0);
    }
}

static int end_servers(void **state) {
    servers_end();
    return 0;
}

#define with_servers(test) cmocka_unit_test_teardown(test, end_servers)

int main(void) {
    servers_take_over();
    const struct CMUnitTest tests[] = {
        with_servers(music_goes_on_through_a_stall_and_ends_with_no_click),
        with_servers(the_clock_keeps_time_with_a_device_that_opens_late),
        with_servers(sound_follows_the_default_output),
        with_servers(with_no_device_the_game_runs_and_is_told_once),
        with_servers(sound_starts_when_a_server_and_then_a_device_appear),
        with_servers(alsa_plays_until_a_server_starts),
        with_servers(a_lost_device_is_reopened_and_the_music_goes_on),
        with_servers(music_comes_back_when_a_frozen_server_does),
        with_servers(it_ends_at_once_while_the_device_opens),
        with_servers(a_run_with_no_window_opens_no_device),
        with_servers(a_stuck_device_holds_up_neither_the_game_nor_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
