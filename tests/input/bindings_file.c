#include "input/bindings_text.h"
#include "input/player.h"
#include "support/scratch.h"

#include <stdatomic.h>

#define HEAD "cadence bindings 1\n"

static ce_path path;
static ce_action jump, move;

static int begin(void **state) {
    player_setup(state);
    path = test_scratch_path("bindings.txt");
    remove(path.text);
    jump = make_action((ce_action_desc){"jump", {CE_KEY_SPACE}});
    move = make_action(
        (ce_action_desc){"move", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_WASD}});
    return 0;
}

#define with_file(test) cmocka_unit_test_setup_teardown(test, begin, player_teardown)

static ce_result load_bytes(const void *bytes, size_t size) {
    assert_ok(ce_file_write(path.text, bytes, size));
    return ce_bindings_load(rig.context, path.text);
}

static ce_result load(const char *text) {
    return load_bytes(text, strlen(text));
}

static const char *content_of(const char *name) {
    static char text[4096];
    ce_bytes file;
    assert_ok(ce_file_read(NULL, test_scratch_path(name).text, sizeof text - 1, &file));
    memcpy(text, file.data, file.size + 1);
    ce_bytes_free(&file);
    return text;
}

static const char *save(void) {
    assert_ok(ce_bindings_save(rig.context, path.text));
    return content_of("bindings.txt");
}

static void every_control_is_saved_and_loaded(void **state) {
    assert_ok(ce_bindings_load(rig.context, path.text));
    assert_contains(save(), "\n\njump = Space\nmove left = A\nmove right = D\nmove up = W\n");
    ce_control control = 1;
    while (control <= CE_PAD_RIGHT_TRIGGER) {
        ce_binding bindings[CE_BINDING_LIMIT];
        size_t count = 0;
        for (; count < CE_BINDING_LIMIT && control <= CE_PAD_RIGHT_TRIGGER; control++) {
            if (ce_control_name(control))
                bindings[count++] = (ce_binding){control, CE_DIRECTION_UP, 7.0f / (float)control};
        }
        assert_ok(ce_action_set_bindings(rig.context, move, bindings, count));
        assert_contains(save(), "move left = none\n");
        assert_ok(ce_bindings_reset(rig.context));
        assert_ok(ce_bindings_load(rig.context, path.text));
        ce_action_info info;
        assert_ok(ce_action_get_info(rig.context, move, &info));
        assert_int_equal(info.binding_count, count);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(info.bindings[i].control, bindings[i].control);
            assert_near(info.bindings[i].scale, bindings[i].scale, 0);
        }
    }
    for (ce_key key = CE_KEY_A; key < CE_KEY_COUNT; key++) assert_non_null(ce_control_name(key));
}

static void a_file_as_people_type_it_reads_as_a_clean_one(void **state) {
    static const char *const files[] = {
        HEAD "jump = Ctrl+Page Up, Slash\nmove left = Left * 0.5\n",
        "\xEF\xBB\xBF"
        "cadence bindings 1\r\njump = Ctrl+Page Up, Slash\r\nmove left = Left * 0.5",
        "cadence bindings 1\rjump = Ctrl+Page Up, Slash\rmove left = Left * 0.5\r",
        "\n# caf\xE9\n  CADENCE  Bindings\t1 \n\n\tJUMP=control + PAGEUP,/,  # mine\nMove\t LEFT : "
        "left*.5\n\n",
        HEAD "move\xC2\xA0left = left_arrow * 5e-1\njump =\xC2\xA0"
             "ctrl+page-up, slash\njump = Ctrl+PgUp, /\n",
    };
    char wide[256] = "\xFF\xFE";
    for (size_t i = 0; files[0][i]; i++) wide[2 + 2 * i] = files[0][i];
    for (size_t i = 0; i <= CE_COUNT_OF(files); i++) {
        assert_ok(ce_bindings_reset(rig.context));
        assert_ok(i < CE_COUNT_OF(files) ? load(files[i])
                                         : load_bytes(wide, 2 + 2 * strlen(files[0])));
        assert_bindings(jump, "Ctrl+Page Up,/");
        assert_bindings(move, "Left*0.5,D,W,S");
    }
    assert_ok(load(HEAD "jump =\n"));
    assert_bindings(jump, "");
    assert_bindings(move, "A,D,W,S");
    assert_ok(load(""));
    assert_bindings(jump, "Space");
}

/* `units` holds a byte order mark, and then text in units of `size` bytes. */
static void load_wide(const uint32_t *units, size_t size, bool is_big_endian) {
    char bytes[256];
    size_t length = 0;
    for (; *units; units++) {
        for (size_t i = 0; i < size; i++)
            bytes[length++] = (char)(*units >> 8 * (is_big_endian ? size - 1 - i : i));
    }
    assert_ok(ce_bindings_reset(rig.context));
    assert_ok(load_bytes(bytes, length));
}

static void a_file_in_utf_16_or_32_loads_and_keeps_its_comments(void **state) {
    for (int order = 0; order < 2; order++) {
        load_wide(U"\xFEFF" HEAD "jump = J # \xE9\x65E5\xD83D\xDE00 \xD83D!", 2, order);
        assert_contains(save(), "jump = J # é日😀 \xEF\xBF\xBD!");
        load_wide(U"\xFEFF" HEAD "jump = K # \xE9\x65E5\x1F600 \x110000!", 4, order);
        assert_contains(save(), "jump = K # é日😀 \xEF\xBF\xBD!");
    }
}

static void a_bad_file_names_its_line_and_changes_nothing(void **state) {
    static const char *const cases[][2] = {
        {"jump = A", "line 1: the file must start with 'cadence bindings 1'"},
        {"cadence bindings 2\n", "line 1: the file is of version 2"},
        {HEAD "jump = A\r\n\r\nduck = Spcae", "line 4: no key, button or stick is called 'Spcae'"},
        {HEAD "jump A", "line 2: 'jump A' lacks the '='"},
        {HEAD "jump = A\nJump = B", "line 3: line 2 has other bindings for 'Jump'"},
        {HEAD "jump = A\nmove = W", "line 3: the action 'move': its kind is a vector"},
        {HEAD "move lfet = W", "'move lfet' is not an action's name"},
        {HEAD "jump = A * 1,5", "'1,5' is unclear"},
        {HEAD "jump = A * 0", "the scale '0' is not"},
        {HEAD "jump = Ctrl++", "Keypad Add"},
        {HEAD "jump = Keypad -", "called 'Keypad -'"},
        {HEAD "jump = ,", "called Comma"},
        {HEAD "jump = A+B+C+D+E", "more than 4 controls"},
        {HEAD "jump = Wheel Up+A", "must end its chord"},
    };
    assert_ok(load(HEAD "jump = J\nlater = L"));
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        assert_fails(load(cases[i][0]), CE_ERROR_FORMAT, cases[i][1]);
        assert_contains(ce_error_message(), "bindings.txt");
        assert_bindings(jump, "J");
    }
    assert_fails(load_bytes("c\0a\0", 4), CE_ERROR_FORMAT, "UTF-8");
    assert_bindings(make_action((ce_action_desc){"later"}), "L");
}

static void saving_keeps_comments_and_unknown_actions(void **state) {
    const char *text = "# Mine\n" HEAD "JUMP = j  # thumb\nfly up=f, g\n\nmove   left=a\n";
    assert_ok(ce_file_write(path.text, text, strlen(text)));
    assert_string_equal(save(),
                        "# Mine\n" HEAD "jump = Space # thumb\nfly up=f, g\n\nmove   left=a\nmove "
                        "right = D\nmove up = W\nmove down = S\n");
    assert_ok(ce_bindings_load(rig.context, path.text));
    remove(path.text);
    assert_contains(save(), "fly up = F, G\n");
    const ce_action_desc desc = {"fly", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_ARROWS}};
    const ce_action fly = make_action(desc);
    assert_bindings(fly, "Left,Right,F,G,Down");

    assert_ok(ce_action_rebind(rig.context, fly, 0, NULL));
    assert_ok(ce_action_destroy(rig.context, fly));
    assert_contains(save(), "fly left = none\n");
    assert_bindings(make_action(desc), "Right,F,G,Down");
}

static void saving_over_a_bad_file_keeps_a_copy_and_says_so(void **state) {
    rig.expects_complaints = true;
    assert_int_equal(load("cadence bindings 2\nnew"), CE_ERROR_FORMAT);
    assert_contains(save(), "jump = Space");
    assert_ok(load(HEAD "late left = A"));
    assert_bindings(make_action((ce_action_desc){"late", {CE_KEY_L}}), "L");
    assert_contains(save(), "late = L");
    assert_string_equal(content_of("bindings.txt.bad"), "cadence bindings 2\nnew");
    assert_string_equal(content_of("bindings.txt.bad2"), HEAD "late left = A");
    assert_int_equal(rig.complaints, 3);
}

static void files_past_the_limits_are_refused_and_left_alone(void **state) {
    static char text[CEI_BINDINGS_FILE_LIMIT + 1];
    memset(text, '\n', sizeof text);
    assert_fails(load_bytes(text, sizeof text), CE_ERROR_LIMIT, "1048576");
    assert_fails(ce_bindings_save(rig.context, path.text), CE_ERROR_LIMIT, "1048576");
    assert_ok(load_bytes(text, sizeof text - 1));
    assert_fails(ce_bindings_save(rig.context, path.text), CE_ERROR_LIMIT, "would have");
    int size = sprintf(text, HEAD);
    for (int i = 0; i <= CEI_BINDINGS_ENTRY_LIMIT; i++) size += sprintf(text + size, "a=A\n");
    assert_fails(load(text), CE_ERROR_FORMAT, "line 4098: the file has more lines");
}

static void running_out_of_memory_changes_and_loses_nothing(void **state) {
    const char *text = HEAD "jump = J\nlater = L\n";
    assert_ok(ce_file_write(path.text, text, strlen(text)));
    ce_result (*const calls[])(ce_context *, const char *) = {ce_bindings_load, ce_bindings_save};
    for (size_t i = 0; i < 2; i++) {
        ce_result result = CE_ERROR_MEMORY;
        for (int request = 1; result == CE_ERROR_MEMORY; request++) {
            assert_bindings(jump, i ? "J" : "Space");
            assert_string_equal(content_of("bindings.txt"), text);
            rig.heap.refuse_request = rig.heap.requests + request;
            result = calls[i](rig.context, path.text);
        }
        rig.heap.refuse_request = 0;
        assert_ok(result);
    }
}

static size_t damage(uint64_t *seed, char *text, size_t size) {
    static const char *const pieces[] = {",",  "+",    "*",        "#",    "=",    "\n",
                                         "\r", " ",    "up",       "none", "Alt+", "1e9",
                                         ".5", "\xC2", "\xC2\xA0", "Pad A"};
    const size_t at = test_random(seed, (uint32_t)size);
    const char *piece = pieces[test_random(seed, CE_COUNT_OF(pieces))];
    const size_t length = strlen(piece);
    switch (test_random(seed, 4)) {
    case 0:
        text[at] = (char)test_random(seed, 256);
        return size;
    case 1:
        memmove(text + at, text + at + 1, size - at - 1);
        return size - 1;
    default:
        memmove(text + at + length, text + at, size - at);
        for (size_t i = 0; i < length; i++) text[at + i] = piece[i];
        return size + length;
    }
}

/* What was read, written from nothing, reads the same. */
static void assert_survives_writing(const cei_entries *entries) {
    cei_string string = {0};
    cei_entries again = {0};
    cei_bindings_write(&string, (cei_words){0}, &again, entries);
    assert_ok(cei_bindings_parse(cei_string_words(&string), "written", &again));
    assert_int_equal(again.list.count, entries->list.count);
    for (size_t i = 0; i < again.list.count; i++) {
        assert_string_equal(again.list.items[i].name, entries->list.items[i].name);
        assert_true(cei_binding_list_equal(&again.list.items[i].bindings,
                                           &entries->list.items[i].bindings));
    }
    cei_entries_free(&again);
    cei_string_free(&string);
}

static void damaged_text_is_read_or_refused_by_its_line(void **state) {
    static const char sample[] = HEAD "jump = Space, Ctrl+Shift+J # x\r\n\nlook up = Pointer Up * "
                                      "0.25, Left Bumper+Pad Up\nduck = none\n";
    uint64_t seed = 7;
    int read = 0;
    for (int round = 0; round < 5000; round++) {
        char text[256];
        size_t size = sizeof sample - 1;
        memcpy(text, sample, size);
        for (int left = round % 4; left >= 0; left--) size = damage(&seed, text, size);
        if (round % 5 == 0) size = 1 + test_random(&seed, (uint32_t)size);
        char *exact = memcpy(malloc(size), text, size);
        cei_entries entries = {0};
        const ce_result result = cei_bindings_parse((cei_words){exact, size}, "f", &entries);
        free(exact);
        read += result == CE_OK;
        if (result == CE_OK) assert_survives_writing(&entries);
        if (result != CE_OK) assert_fails(result, CE_ERROR_FORMAT, "'f', line ");
        cei_entries_free(&entries);
    }
    assert_in_range(read, 250, 4000);
}

static atomic_int writes;
static _Thread_local bool is_slow;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
ce_result __real_ce_file_write(const char *name, const void *data, size_t size);
ce_result __wrap_ce_file_write(const char *name, const void *data, size_t size) {
    writes++;
    if (is_slow) ce_time_sleep(50 * CE_MILLISECOND);
    return __real_ce_file_write(name, data, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static void save_slowly(void *result) {
    is_slow = true;
    *(ce_result *)result = ce_bindings_save(rig.context, path.text);
}

static void a_slow_save_does_not_undo_a_later_one(void **state) {
    ce_thread thread;
    ce_result result = CE_OK;
    writes = 0;
    assert_ok(ce_thread_start(&thread, "saver", save_slowly, &result));
    test_await(writes > 0);
    assert_ok(ce_action_rebind(rig.context, jump, 0, &(ce_binding){CE_KEY_J}));
    assert_ok(ce_bindings_save(rig.context, path.text));
    ce_thread_join(&thread);
    assert_ok(result);
    assert_contains(content_of("bindings.txt"), "jump = J");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        with_file(every_control_is_saved_and_loaded),
        with_file(a_file_as_people_type_it_reads_as_a_clean_one),
        with_file(a_file_in_utf_16_or_32_loads_and_keeps_its_comments),
        with_file(a_bad_file_names_its_line_and_changes_nothing),
        with_file(saving_keeps_comments_and_unknown_actions),
        with_file(saving_over_a_bad_file_keeps_a_copy_and_says_so),
        with_file(a_slow_save_does_not_undo_a_later_one),
        with_file(files_past_the_limits_are_refused_and_left_alone),
        with_file(running_out_of_memory_changes_and_loses_nothing),
        cmocka_unit_test(damaged_text_is_read_or_refused_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
