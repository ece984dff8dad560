/* The real output, on OpenAL's driver that writes a WAV file in real time. Its path is a link,
 * which makes a device that is missing, failing or stuck. */
#include "booth.h"

#include "support/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

static ce_path speaker, recording;
static const ce_audio_desc on_device = {.output = CE_AUDIO_OUTPUT_DEVICE};

static void plug_in(const char *target) {
    const ce_path next = test_scratch_path("next");
    unlink(recording.text);
    assert_int_equal(symlink(target, next.text), 0);
    assert_int_equal(rename(next.text, speaker.text), 0);
}

static int recorded_frames(void) {
    struct stat status;
    return stat(recording.text, &status) ? 0 : (int)(status.st_size / (off_t)sizeof *tape);
}

/* Puts the recording on the tape, from where it is first loud. */
static void read_recording(void) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(recording.text, SFM_READ, &info);
    assert_non_null(file);
    while (sf_readf_float(file, tape[0], 1) && fabsf(tape[0][LEFT]) < 0.4f) continue;
    tape_length = (int)sf_readf_float(file, (float *)tape, CE_COUNT_OF(tape));
    sf_close(file);
}

/* The audio thread may complain as soon as it starts. */
static void begin_on_device(void) {
    const rig_desc desc = booth_desc(on_device);
    assert_ok(rig_create(&desc));
    rig.expects_complaints = true;
    assert_ok(ce_runtime_begin(rig.runtime));
}

static int count_threads(void) {
    struct stat status;
    return stat("/proc/self/task", &status) ? 0 : (int)status.st_nlink - 2;
}

static void begin_with_music(ce_voice *voice) {
    begin_on_device();
    ce_bytes file = encode((tone){190, 190, .frames = RATE / 2}, FLAC, NULL);
    assert_ok(ce_music_play(audio, decode(file, (ce_sound_desc){.stream = true}), 0, voice));
    ce_bytes_free(&file);
}

static void music_goes_on_through_a_stall_and_ends_with_no_click(void **state) {
    plug_in(recording.text);
    begin_with_music(NULL);
    test_await(recorded_frames() > 0);
    rig_step(1);
    const int stalled = recorded_frames();
    test_await(recorded_frames() > stalled + 2300 * MS);
    rig_step(1);
    assert_int_equal(ce_audio_get_stats(audio).underruns, 0);
    booth_end();
    assert_int_equal(rig.complaints, 0);
    read_recording();
    assert_near(jump_of(LEFT, 0, 190), 0, 0.004);
    assert_near(level_of(LEFT, tape_length - MS), 0, 0);
    tape_length = 2 * RATE;
    assert_near(part_of(LEFT, 0, 190), 0.5, 0.01);
}

static void with_no_device_the_game_runs_and_is_told_once(void **state) {
    plug_in(test_scratch_path("no such folder/speaker").text);
    ce_voice voice;
    begin_with_music(&voice);
    test_await(rig.complaints);
    rig_step(10);
    assert_near(ce_voice_get_seconds(audio, voice), 0.1, 1e-9);
    assert_false(ce_audio_get_stats(audio).has_device);
    booth_end();
    assert_int_equal(rig.complaints, 1);
}

static void a_lost_device_is_reopened_and_the_music_goes_on(void **state) {
    plug_in("/dev/full");
    begin_with_music(NULL);
    test_await(rig.complaints);
    rig_step(13);
    plug_in(recording.text);
    test_await(recorded_frames() > 500 * MS);
    assert_true(ce_audio_get_stats(audio).has_device);
    assert_true(ce_audio_get_stats(audio).devices >= 2);
    booth_end();
    assert_int_equal(rig.complaints, 1);
    read_recording();
    tape_length = 100 * MS;
    assert_near(part_of(LEFT, 0, 190), 0.5, 0.01);
}

static void it_ends_at_once_while_the_device_opens(void **state) {
    plug_in(recording.text);
    for (int i = 0; i < 3; i++) {
        booth_begin(on_device);
        ce_time_sleep(3 * CE_MILLISECOND * i);
        booth_end();
    }
}

static void a_run_with_no_window_opens_no_device(void **state) {
    plug_in(recording.text);
    booth_begin((ce_audio_desc){0});
    assert_ok(ce_music_play(audio, make_tone((tone){200, .frames = RATE}), 0, NULL));
    ce_time_sleep(50 * CE_MILLISECOND);
    booth_end();
    assert_int_not_equal(access(recording.text, F_OK), 0);
}

/* Opening a pipe blocks until it has a reader. */
static void a_stuck_device_holds_up_neither_the_game_nor_its_end(void **state) {
    const ce_path pipe = test_scratch_path("pipe");
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    plug_in(pipe.text);
    const int threads = count_threads();
    begin_on_device();
    ce_sound *sound = make_tone((tone){200, .frames = 20 * MS});
    for (int i = 0; i < 3000; i++) {
        assert_ok(ce_sound_play(audio, sound, NULL, NULL));
        if (i % 100 == 0) rig_step(1);
    }
    booth_end();
    assert_int_equal(rig.complaints, 1);

    /* The thread that was left behind closes the device when it can, which ends the pipe. */
    FILE *reader = fopen(pipe.text, "rb");
    assert_non_null(reader);
    while (fgetc(reader) != EOF) continue;
    fclose(reader);
    test_await(count_threads() <= threads);
}

int main(void) {
    speaker = test_scratch_path("speaker");
    recording = test_scratch_path("recording.wav");
    const ce_path settings = test_scratch_path("alsoft.conf");
    char text[sizeof speaker.text + 128];
    const int size = snprintf(text, sizeof text,
                              "frequency=48000\nchannels=stereo\nsample-type=float32\n"
                              "[wave]\nfile=%s\n",
                              speaker.text);
    if (ce_file_write(settings.text, text, (size_t)size) != CE_OK) return 1;
    setenv("ALSOFT_CONF", settings.text, 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_goes_on_through_a_stall_and_ends_with_no_click),
        cmocka_unit_test(with_no_device_the_game_runs_and_is_told_once),
        cmocka_unit_test(a_lost_device_is_reopened_and_the_music_goes_on),
        cmocka_unit_test(it_ends_at_once_while_the_device_opens),
        cmocka_unit_test(a_run_with_no_window_opens_no_device),
        cmocka_unit_test(a_stuck_device_holds_up_neither_the_game_nor_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
