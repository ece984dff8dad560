/* Where the command line sends a game's saves. The program runs itself as that game. */
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

#include <ce/assets.h>

static ce_path own_folder;

/* Counts its runs in a save, and prints the count and the folder. */
static ce_result count_run(void *self, ce_context *context) {
    const ce_saves saves = {"counter", .folder = own_folder.text[0] ? own_folder.text : NULL};
    ce_save save;
    uint8_t runs = ce_save_read(context, &saves, "runs", &save) == CE_OK ? save.bytes.data[0] : 0;
    ce_bytes_free(&save.bytes);
    runs++;
    ce_path folder;
    CE_TRY(ce_save_get_folder(&saves, &folder));
    printf("%d %s", runs, folder.text);
    return ce_save_write(context, &saves, "runs", &runs, 1);
}

/* Its first argument names a flag of its own, which takes a folder. */
static int be_the_game(int argc, char **argv) {
    const ce_flag flag = {argv[1], .path = &own_folder};
    const ce_app_desc app = {{CE_BACKEND_NULL}, {.tick_limit = 1}, &flag, 1};
    return ce_main(argc - 1, argv + 1, &app, &(ce_game_vtable){.init_simulation = count_run}, NULL);
}

static outcome play(const char *const *words) {
    const outcome end = process_run((command){words});
    assert_int_equal(end.exit_code, 0);
    return end;
}

#define PLAY(own_flag, ...) play(WORDS(PROGRAM, own_flag, __VA_ARGS__))

static void a_run_with_no_window_leaves_the_players_saves_alone(void **state) {
    const ce_path players = test_scratch_path("players");
    assert_int_equal(PLAY("--profile", "--profile", players.text).output[0], '1');
    const char *const flags[] = {"--headless", "--no-draw"};
    for (size_t i = 0; i < CE_COUNT_OF(flags); i++) {
        const outcome end = PLAY("--profile", flags[i], "--profile", players.text);
        assert_int_equal(end.output[0], '1');
        assert_contains(end.errors, "scratch folder");
        assert_null(strchr(strchr(end.errors, '\n') + 1, '\n'));
        ce_path scratch;
        ce_copy_name(scratch.text, sizeof scratch.text, end.output + 2);
        assert_contains(scratch.text, "ce-scratch-");
        *strrchr(scratch.text, '/') = '\0';
        assert_int_equal(ce_file_get_stamp(scratch.text), 0);
    }
    assert_int_equal(PLAY("--profile", "--profile", players.text).output[0], '2');
}

static void saves_names_the_folder_also_where_it_is_the_games_own_flag(void **state) {
    const ce_path kept = test_scratch_path("kept");
    const outcome common = PLAY("--profile", "--no-draw", "--saves", kept.text);
    assert_string_equal(common.output + 2, kept.text);
    assert_string_equal(common.errors, "");
    const outcome own = PLAY("--saves", "--no-draw", "--saves", kept.text);
    assert_true(own.output[0] == '2' && !own.errors[0]);
    assert_contains(PLAY("--saves", "--no-draw").output, "ce-scratch-");
}

int main(int argc, char **argv) {
    if (argc > 1) return be_the_game(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_with_no_window_leaves_the_players_saves_alone),
        cmocka_unit_test(saves_names_the_folder_also_where_it_is_the_games_own_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
