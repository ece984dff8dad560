/* Lantern in a folder whose name is not ASCII, with its sound on a server's null sink. A copy of
 * this test lies there beside the game, and plays it. */
#include "routes.h"
#include "visit.h"

#include "programs/desktop.h"
#include "programs/sound_server.h"
#include "support/scratch.h"

#include <math.h>

#define FOLDER "Jeux vidéo/灯 Фонарь"
#define SAVES FOLDER "/sauvegardé"

static const char *own_program;
static ce_audio_output output = CE_AUDIO_OUTPUT_AUTO;

/* The player's runs have no window, and so would be silent. */
// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap.
ce_result __real_ce_audio_create(ce_context *context, const ce_audio_desc *desc, ce_audio **audio);
ce_result __wrap_ce_audio_create(ce_context *context, const ce_audio_desc *desc, ce_audio **audio) {
    return __real_ce_audio_create(context, &(ce_audio_desc){output}, audio);
}
// NOLINTEND(bugprone-reserved-identifier)

/* The copy's test. The state is the folder for saves. */
static void the_copy_plays_to_the_end(void **state) {
    output = CE_AUDIO_OUTPUT_DEVICE;
    ce_path folder;
    assert_ok(ce_path_executable_folder(&folder));
    assert_contains(folder.text, FOLDER);
    ce_path assets;
    assert_ok(ce_path_join(folder.text, "assets/lantern", &assets));
    player_begin((rig_desc){.context.asset_folder = assets.text}, *state, NULL);
    test_await(ce_audio_get_stats(game.media.audio).has_device);
    play_to_the_end((uint64_t[LEVEL_COUNT]){0});
    rig_end();
}

static void copy(const char *from, const char *to) {
    assert_quiet_success(
        process_run((command){WORDS("cp", "-RL", from, test_scratch_path(to).text)}));
}

/* A tenth of a second in all, at 40 dB below full scale or louder. */
static bool has_heard_sound(void) {
    ce_time_sleep(20 * CE_MILLISECOND);
    FILE *file = test_open_file(recorder_path().text, "r");
    int loud = 0;
    for (float frame[2]; fread(frame, sizeof frame, 1, file);) loud += fabsf(frame[0]) > 0.01f;
    fclose(file);
    return loud > 4800;
}

static void it_is_played_to_the_end_with_sound_and_its_save_is_read_back(void **state) {
    assert_ok(ce_folder_create(test_scratch_path(FOLDER "/assets").text));
    copy(PROGRAMS "/assets/lantern", FOLDER "/assets");
    copy(PROGRAMS "/lantern" PROGRAM_SUFFIX, FOLDER);
    copy(own_program, FOLDER "/player" PROGRAM_SUFFIX);
    server_start(SERVER_DEFAULT);
    server_add_sink(SERVER_DEFAULT, "speakers");

    recorder_start(SERVER_DEFAULT, "speakers");
    const ce_path player = test_scratch_path(FOLDER "/player"), saves = test_scratch_path(SAVES);
    const outcome played = process_run((command){WORDS(player.text, saves.text)});
    if (played.exit_code != 0) fail_msg("%s%s", played.output, played.errors);
    test_await(has_heard_sound());

    player_begin((rig_desc){0}, SAVES, NULL);
    rig_end();
    const struct progress won = game.progress;
    assert_string_equal(won.name, "Nùr");
    for (int i = 0; i < LEVEL_COUNT; i++) assert_in_range(won.best_ms[i], 15000, 90000);

    recorder_start(SERVER_DEFAULT, "speakers");
    visit_begin(test_scratch_path(FOLDER "/lantern").text, SAVES);
    test_await(has_heard_sound());
    visit_options();
    assert_visited(SAVES, &won);
    rig_end();
}

static int clear(void **state) {
    desktop_clear(state);
    servers_end();
    return 0;
}

int main(int argc, char **argv) {
    own_program = argv[0];
    if (argc > 1) {
        ce_path saves;
        const ce_flag flag = {"SAVES", .path = &saves};
        assert_ok(ce_app_parse(argc, argv, &(ce_app_desc){.flags = &flag, .flag_count = 1}));
        const struct CMUnitTest copys[] = {
            cmocka_unit_test_prestate(the_copy_plays_to_the_end, saves.text)};
        return cmocka_run_group_tests(copys, NULL, NULL);
    }
    servers_take_over();
    const struct CMUnitTest tests[] = {cmocka_unit_test_teardown(
        it_is_played_to_the_end_with_sound_and_its_save_is_read_back, clear)};
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
