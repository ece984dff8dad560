#include "os/console.h"
#include "programs/process.h"
#include "support/rig.h"
#include "support/scratch.h"

#include <ce/assets/save.h>

static const char *own_program;
static ce_context *context;
static test_heap heap;
static ce_saves saves;
static ce_path user_data, folder;
static atomic_int warnings;

static atomic_int calls, failing_call;
static bool crashes;

bool test_allows_file_call(void) {
    if (++calls != failing_call) return true;
    if (crashes) _Exit(1);
    return false;
}

static void count_warning(void *self, ce_log_level level, const char *message) {
    warnings++;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for --wrap.
ce_result __wrap_ce_path_data_folder(ce_path *path) {
    *path = user_data;
    return CE_OK;
}

static void use_folder(const char *path) {
    ce_copy_name(user_data.text, sizeof user_data.text, path);
    saves = (ce_saves){.game = "Fox Island", .version = 3};
    assert_ok(ce_save_get_folder(&saves, &folder));
}

static void use_new_folder(void) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "dätä %d", count++);
    use_folder(test_scratch_path(name).text);
}

static ce_result create_context(void) {
    const ce_context_desc desc = {CE_BACKEND_NULL, .allocator = test_heap_allocator(&heap),
                                  .logger = {count_warning}};
    return ce_context_create(&desc, &context);
}

static int set_up(void **state) {
    use_new_folder();
    return create_context();
}

static int tear_down(void **state) {
    assert_ok(ce_context_destroy(context));
    assert_int_equal(heap.live_bytes, 0);
    return 0;
}

static ce_path file_path(const char *name) {
    ce_path path;
    assert_ok(ce_path_join(folder.text, name, &path));
    return path;
}

static ce_result put(const char *slot, const char *text) {
    return ce_save_write(context, &saves, slot, text, strlen(text));
}

static const char *text_of(ce_result result, ce_save *save) {
    static char text[128];
    snprintf(text, sizeof text, "%s", result == CE_OK ? (char *)save->bytes.data : "none");
    ce_bytes_free(&save->bytes);
    return text;
}

static const char *current(const char *slot) {
    ce_save save;
    return text_of(ce_save_read(context, &saves, slot, &save), &save);
}

static const char *previous(const char *slot) {
    ce_save save;
    return text_of(ce_save_read_previous(context, &saves, slot, &save), &save);
}

static ce_result count_entry(void *count, const char *name) {
    ++*(int *)count;
    return CE_OK;
}

static int file_count(void) {
    int count = 0;
    assert_ok(ce_folder_list(folder.text, count_entry, &count));
    return count;
}

static void a_save_comes_back_with_its_version_and_keeps_the_one_before(void **state) {
    ce_save save;
    assert_contains(folder.text, "/Fox Island/saves");
    assert_fails(ce_save_read(context, &saves, "a", &save), CE_ERROR_NOT_FOUND, "save 'a'");
    assert_ok(put("a", "one"));
    assert_string_equal(previous("a"), "none");
    assert_ok(put("a", "two"));
    saves.version = 4;
    assert_ok(ce_save_read(context, &saves, "a", &save));
    assert_int_equal(save.info.version, 3);
    assert_int_equal(save.bytes.size, 3);
    assert_true(save.info.time_ms > INT64_C(1600000000000));
    assert_string_equal(text_of(CE_OK, &save), "two");
    assert_string_equal(previous("a"), "one");
    assert_ok(ce_save_write(context, &saves, "a", NULL, 0));
    assert_string_equal(current("a"), "");
    assert_ok(ce_save_delete(context, &saves, "a"));
    assert_int_equal(file_count(), 1);
    assert_fails(ce_save_write(context, &saves, "a", "", CE_SAVE_SIZE_LIMIT + 1), CE_ERROR_LIMIT,
                 "limit");
}

/* Made from docs/saves.md with another program. Never change these. */
static const char format_1[] =
    "\x89\x43\x45\x53\x41\x56\x0d\x0a\x01\x00\x00\x00\x02\x00\x00\x00\x7b\x68\xe5\xcf"
    "\x8b\x01\x00\x00\x05\x00\x00\x00\x00\x00\x00\x00\x86\xa6\x10\x36\xd0\xc8\xac\x56"
    "hello";
static const char format_2[] =
    "\x89\x43\x45\x53\x41\x56\x0d\x0a\x02\x00\x00\x00\x02\x00\x00\x00\x7b\x68\xe5\xcf"
    "\x8b\x01\x00\x00\x07\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x95\x1e\xf6\x28"
    "unknown";

static void the_documented_format_opens(void **state) {
    assert_ok(ce_folder_create(folder.text));
    assert_ok(ce_file_write(file_path("slot-%41%20b.save").text, format_1, sizeof format_1 - 1));
    ce_save save;
    assert_ok(ce_save_read(context, &saves, "A b", &save));
    assert_int_equal(save.info.version, 2);
    assert_int_equal(save.info.time_ms, INT64_C(1700000000123));
    assert_string_equal(text_of(CE_OK, &save), "hello");
}

static void any_damage_is_reported_and_the_previous_save_offered(void **state) {
    assert_ok(put("a", "older"));
    assert_ok(put("a", "old"));
    const ce_path path = file_path("slot-a.save");
    ce_bytes whole;
    assert_ok(ce_file_read(NULL, path.text, 100, &whole));
    /* A flip in each byte, a cut at each length, and one byte too many. */
    for (size_t i = 0; i <= 2 * whole.size; i++) {
        const size_t size = i < whole.size       ? whole.size
                            : i < 2 * whole.size ? i - whole.size
                                                 : whole.size + 1;
        if (i < whole.size) whole.data[i] ^= 1 << i % 8;
        FILE *file = test_open_file(path.text, "w");
        assert_int_equal(fwrite(whole.data, 1, size, file), size);
        fclose(file);
        if (i < whole.size) whole.data[i] ^= 1 << i % 8;
        ce_save save;
        assert_fails(ce_save_read(context, &saves, "a", &save), CE_ERROR_FORMAT, "is damaged");
        assert_null(save.bytes.data);
        assert_int_equal(save.info.state, CE_SAVE_DAMAGED);
        assert_int_equal(save.previous.state, CE_SAVE_WHOLE);
    }
    ce_bytes_free(&whole);
    assert_ok(put("a", "new"));
    assert_string_equal(current("a"), "new");
    assert_string_equal(previous("a"), "older");
    assert_true(ce_file_get_stamp(file_path("slot-a.damaged").text));
}

static void a_newer_save_is_neither_read_nor_lost(void **state) {
    saves.version = 9;
    assert_ok(put("a", "first"));
    assert_ok(put("a", "second"));
    saves.version = 3;
    ce_save save;
    assert_fails(ce_save_read(context, &saves, "a", &save), CE_ERROR_STATE, "newer version 9");
    assert_int_equal(save.info.state, CE_SAVE_NEWER);
    assert_fails(put("a", "mine"), CE_ERROR_STATE, "newer version 9");
    assert_ok(ce_file_write(file_path("slot-a.save").text, "junk", 4));
    assert_fails(put("a", "mine"), CE_ERROR_STATE, "newer version 9");
    saves.version = 9;
    assert_string_equal(previous("a"), "first");

    assert_ok(ce_file_write(file_path("slot-b.save").text, format_2, sizeof format_2 - 1));
    assert_fails(put("b", "mine"), CE_ERROR_STATE, "newer file format 2");
    assert_ok(ce_save_delete(context, &saves, "b"));
    assert_ok(put("b", "mine"));
}

static void any_typed_name_is_a_slot_of_its_own(void **state) {
    char longest[CE_SAVE_NAME_LIMIT + 2] = {0};
    memset(longest, '/', CE_SAVE_NAME_LIMIT);
    const char *const names[] = {"bob",    "Bob",  "bob ",     "../../up", "/etc/x", ".",
                                 "..",     "a\\b", "CON",      "%41",      "A",      "%s%n",
                                 "a.save", "\n?",  "狐 🦊", longest};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < CE_COUNT_OF(names); i++) assert_ok(put(names[i], names[i]));
    }
    assert_int_equal(file_count(), 2 * CE_COUNT_OF(names) + 1);
    assert_ok(ce_file_remove(file_path("slot-bob.save").text));
    const char *const strangers[] = {"slot-X.save", "slot-%.save", "slot-%00.save", "slot-.save"};
    for (size_t i = 0; i < CE_COUNT_OF(strangers); i++)
        assert_ok(ce_file_write(file_path(strangers[i]).text, "", 0));

    ce_save_list list;
    assert_ok(ce_save_list_slots(context, &saves, &list));
    assert_int_equal(list.count, CE_COUNT_OF(names));
    for (size_t i = 0; i + 1 < list.count; i++) {
        assert_string_equal(current(list.slots[i].name), list.slots[i].name);
        assert_true(list.slots[i].info.time_ms >= list.slots[i + 1].info.time_ms);
    }
    assert_string_equal(list.slots[list.count - 1].name, "bob");
    assert_int_equal(list.slots[list.count - 1].info.state, CE_SAVE_ABSENT);
    ce_bytes_free(&list.memory);

    longest[CE_SAVE_NAME_LIMIT] = 'x';
    assert_fails(put(longest, ""), CE_ERROR_LIMIT, "81 bytes");
    assert_fails(put("", ""), CE_ERROR_ARGUMENT, "empty");
    saves.game = "../other";
    assert_fails(put("a", ""), CE_ERROR_ARGUMENT, "slash");
}

static void assert_nothing_is_lost(bool saved) {
    assert_string_equal(current("a"), saved ? "new" : "old");
    if (!saved || strcmp(previous("a"), "old") != 0) assert_string_equal(previous("a"), "older");
    assert_ok(put("a", "next"));
    assert_int_equal(file_count(), 3);
}

static void start_over(void) {
    use_new_folder();
    assert_ok(put("a", "older"));
    assert_ok(put("a", "old"));
    calls = warnings = 0;
}

static void failing_each_step_loses_nothing(void **state) {
    int refusals = 0, warned = 0;
    for (int step = 1, steps = 1; step <= steps; step++) {
        start_over();
        failing_call = step;
        const ce_result result = put("a", "new");
        failing_call = 0;
        if (calls >= step) steps = step + 1;
        if (result != CE_OK)
            assert_contains(ce_error_message(), test_on_windows ? "Disk full" : "No space left");
        refusals += result != CE_OK;
        warned += warnings;
        assert_nothing_is_lost(result == CE_OK);
    }
    /* Windows has no calls that flush a folder. */
    assert_in_range(refusals, test_on_windows ? 7 : 10, 100);
    assert_in_range(warned, test_on_windows ? 3 : 6, 100);
}

static void a_crash_at_each_step_loses_nothing(void **state) {
    int step = 0;
    for (int status = 1; status != 0;) {
        start_over();
        char last[16];
        snprintf(last, sizeof last, "%d", ++step);
        status = process_run((command){WORDS(own_program, user_data.text, last)}).exit_code;
        assert_in_range(status, 0, 1);
        assert_nothing_is_lost(status == 0 || strcmp(current("a"), "new") == 0);
    }
    assert_in_range(step, test_on_windows ? 11 : 17, 100);
}

static void running_out_of_memory_loses_nothing(void **state) {
    for (int request = 1; request <= 2; request++) {
        start_over();
        heap.refuse_request = heap.requests + request;
        assert_int_equal(put("a", "new"), CE_ERROR_MEMORY);
        assert_nothing_is_lost(false);
    }
}

enum {
    ROUNDS = 12
};

static atomic_int faults;

static void save_and_read_often(void *name) {
    for (int i = 0; i < ROUNDS; i++) {
        char text[16];
        snprintf(text, sizeof text, "%s%d", (const char *)name, i);
        ce_save save;
        faults += put("a", text) != CE_OK;
        faults += ce_save_read(context, &saves, "a", &save) != CE_OK;
        ce_bytes_free(&save.bytes);
    }
}

static void processes_and_threads_take_turns(void **state) {
    warnings = 0;
    process child = process_start((command){WORDS(own_program, user_data.text)});
    test_await(process_peek(&child).output[0]);
    ce_thread thread;
    assert_ok(ce_thread_start(&thread, "saver", save_and_read_often, "t"));
    save_and_read_often("m");
    ce_thread_join(&thread);
    assert_int_equal(process_finish(&child).exit_code + faults + warnings, 0);
    /* The last two saves are one writer's last two, or two writers' last. */
    char last[128];
    snprintf(last, sizeof last, "%s", current("a"));
    const char *before = previous("a");
    assert_string_equal(last + 1, "11");
    assert_string_equal(before + 1, before[0] == last[0] ? "10" : "11");
}

static char loaded[128];
static size_t listed;

static ce_result load_game(void *self, ce_context *own) {
    ce_save save;
    ce_save_list list;
    CE_TRY(ce_save_list_slots(own, &saves, &list));
    listed = list.count;
    ce_bytes_free(&list.memory);
    ce_result result = ce_save_read(own, &saves, "a", &save);
    if (save.previous.state == CE_SAVE_WHOLE)
        result = ce_save_read_previous(own, &saves, "a", &save);
    snprintf(loaded, sizeof loaded, "%s", text_of(result, &save));
    return result;
}

static ce_result save_game(void *self, ce_context *own) {
    CE_TRY(ce_save_delete(own, &saves, "b"));
    return ce_save_write(own, &saves, "a", "at exit", 7);
}

static void play(ce_run_mode mode, ce_context_desc desc) {
    loaded[0] = '\0';
    listed = 0;
    assert_ok(rig_create(
        &(rig_desc){.context = desc,
                    .runtime = {mode, .tick_limit = 2},
                    .hooks = {.init_simulation = load_game, .deinit_simulation = save_game}}));
    assert_ok(ce_runtime_run(rig.runtime));
    rig_destroy();
    assert_string_equal(loaded, "older");
    assert_int_equal(listed, 1);
}

static void a_game_saves_as_it_ends_and_its_replay_touches_no_save(void **state) {
    const ce_path recording = test_scratch_path("saves.replay");
    for (ce_run_mode mode = CE_RUN_SEQUENTIAL; mode <= CE_RUN_CONCURRENT; mode++) {
        start_over();
        assert_ok(ce_file_write(file_path("slot-a.save").text, "junk", 4));
        play(mode, (ce_context_desc){.record_path = recording.text});
        assert_string_equal(current("a"), "at exit");

        assert_ok(put("b", "kept"));
        assert_ok(put("a", "the player's"));
        play(mode, (ce_context_desc){.replay_path = recording.text});
        assert_string_equal(current("a"), "the player's");
        assert_string_equal(current("b"), "kept");
    }
}

#define with_saves(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

/* As another process: FOLDER saves often, and FOLDER STEP crashes at that step of one save. */
static int act_as_child(char **arguments) {
    use_folder(arguments[0]);
    if (create_context() != CE_OK) return 2;
    if (arguments[1]) {
        crashes = true;
        failing_call = calls + (int)strtol(arguments[1], NULL, 10);
        faults += put("a", "new") != CE_OK;
    } else {
        puts("ready");
        fflush(stdout);
        save_and_read_often("c");
    }
    failing_call = 0;
    ce_context_destroy(context);
    return faults + warnings ? 2 : 0;
}

int main(int argc, char **argv) {
    cei_arguments_to_utf8(argc, argv);
    if (argc > 1) return act_as_child(argv + 1);
    own_program = argv[0];
    const struct CMUnitTest tests[] = {
        with_saves(a_save_comes_back_with_its_version_and_keeps_the_one_before),
        with_saves(the_documented_format_opens),
        with_saves(any_damage_is_reported_and_the_previous_save_offered),
        with_saves(a_newer_save_is_neither_read_nor_lost),
        with_saves(any_typed_name_is_a_slot_of_its_own),
        with_saves(failing_each_step_loses_nothing),
        with_saves(a_crash_at_each_step_loses_nothing),
        with_saves(running_out_of_memory_loses_nothing),
        with_saves(processes_and_threads_take_turns),
        with_saves(a_game_saves_as_it_ends_and_its_replay_touches_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
