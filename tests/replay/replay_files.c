/* Files that are old, new, cut, damaged and hostile. */
#include "replay/session.h"

#include "replay/reader.h"

/* A record of every kind, as version 1 has them. Never change it: such files must stay readable. */
static const char version_1[] =
    "\x89\x43\x45\x52\x50\x4c\x0d\x0a\x01\x00\x00\x00\x01\x04\x00\x00\x00\xfa\x49\x20\x74\x1c\x8c"
    "\xa9\xb0\xac\x02\x50\x3c\x07\x0c\x00\x00\x00\xb5\x94\xd4\x3e\x85\x2b\xd3\x4f\x01\x04\x73\x61"
    "\x76\x65\x00\x04\x67\x6f\x6c\x64\x02\x05\x00\x00\x00\x4f\x54\x3c\x8b\xac\x3c\x85\x5a\x01\x80"
    "\xad\xe2\x04\x03\x12\x00\x00\x00\xd9\x12\x92\x7b\x98\xef\xae\x7a\x80\x80\x80\x95\x04\x80\x80"
    "\xc0\x93\x04\x50\x3c\x80\x80\x80\xfc\x03\x00\x05\x25\x00\x00\x00\x61\x27\x2e\x99\x5d\x6c\x6e"
    "\x98\x80\xad\xe2\x04\x80\xb6\xdc\x05\x00\x00\x02\x00\x01\x01\x00\x00\x00\x00\x00\x00\x02\x00"
    "\x00\x80\x80\x80\xfe\x03\x80\x80\x80\x80\x0c\x00\x00\x00\x00\x08\x0c\x00\x00\x00\x64\x03\x84"
    "\xbc\xec\x7f\x7b\xad\x01\x04\x73\x61\x76\x65\x0b\x04\x66\x75\x6c\x6c\x06\x05\x00\x00\x00\x8f"
    "\xf2\xbc\x7e\x12\x5d\xd4\xb9\xfb\xa5\xcf\x9c\x0a\x04\x01\x00\x00\x00\xb8\x36\x1e\x8b\x98\x4a"
    "\x02\x21\x00\x03\x13\x00\x00\x00\xbc\x75\x2e\xc3\x35\x94\x44\x45\x80\x80\x80\x95\x04\x80\x80"
    "\xc0\x8f\x04\xa0\x01\x3c\x80\x80\x80\x80\x04\x00\x05\x11\x00\x00\x00\x97\x48\x67\xe6\x4b\x4a"
    "\x70\xc3\x88\x27\x00\x07\x01\x01\x04\x00\x00\x00\x00\xad\x9c\x01\x00\x00\x00\x09\x09\x00\x00"
    "\x00\xe6\xda\x3a\xb6\x25\x69\x94\x09\x01\x05\x6c\x65\x76\x65\x6c\x00\x00\x0a\x03\x00\x00\x00"
    "\x52\x40\x27\x9e\x00\x30\x27\x7d\x65\x6e\x64";
enum {
    SIZE = sizeof version_1 - 1
};

static ce_result load_save(void *self, ce_context *context) {
    ce_bytes save;
    if (ce_replay_read_file(context, "save", "", 10, &save) == CE_OK) transcribe("%s\n", save.data);
    ce_bytes_free(&save);
    return witness.init_simulation(self, context);
}

static ce_result work(void *self, ce_context *context) {
    (void)self, (void)context;
    transcribe("work\n");
    return CE_OK;
}

static ce_result play(void *self, ce_tick *tick) {
    (void)self;
    size_t count = 0;
    const ce_event *events = ce_input_events(tick->input, &count);
    const ce_vec2 pointer = ce_pointer_position(tick->input);
    bool loaded = false;
    CE_TRY(ce_replay_gate(tick, "level", false, &loaded));
    transcribe("%g %g %g, A %d, %g %g, %X, level %d\n", (double)tick->delta_ns,
               (double)tick->wall_ns, (double)tick->dropped_ns, ce_key_held(tick->input, CE_KEY_A),
               pointer.x, pointer.y, count ? events[0].character : 0, loaded);
    if (tick->index > 0) return CE_OK;
    if (ce_replay_write_file(tick->context, "save", "", "", 0) == CE_ERROR_IO)
        transcribe("%s\n", ce_error_message());
    ce_tick_hash(tick, "state", 5);
    return ce_dispatch(tick->context, CE_OWNER_SIMULATION, &(ce_work){work}, NULL);
}

static rig_desc game(void) {
    return (rig_desc){.hooks = {witness.init_platform, load_save, play}};
}

/* ce_file_write() would wait for the disk each time. */
static void put(const void *data, size_t size) {
    remove(session_path());
    FILE *file = fopen(session_path(), "wb");
    assert_int_equal(fwrite(data, 1, size, file), size);
    fclose(file);
}

static ce_result replay(const void *data, size_t size) {
    put(data, size);
    return session_replay(game());
}

static void a_file_of_version_1_plays(void **state) {
    (void)state;
    assert_ok(replay(version_1, SIZE));
    assert_int_equal(rig.complaints, 0);
    assert_string_equal(transcript, "seed 300, width 80\n"
                                    "status 80x60 80x60 1 0\n"
                                    "gold\n"
                                    "watched 80x60 80x60 1 0\n"
                                    "1e+07 1.2e+07 0, A 1, 1.5 -2, 61, level 0\n"
                                    "full\n"
                                    "work\n"
                                    "watched 80x30 160x60 2 0\n"
                                    "close\n"
                                    "5000 0 7, A 1, 1.5 -2, 4E2D, level 1\n");
}

static void other_files_are_refused_by_name_and_cause(void **state) {
    (void)state;
    char file[SIZE + 1];
    assert_fails(replay("", 0), CE_ERROR_FORMAT, "run.replay': it is empty");
    assert_fails(replay("cadence bindings 1\n", 19), CE_ERROR_FORMAT, "it is not a recording");
    memcpy(file, version_1, sizeof file);
    assert_fails(replay(file, SIZE + 1), CE_ERROR_FORMAT, "damaged");
    file[8] = 99;
    assert_fails(replay(file, SIZE), CE_ERROR_FORMAT, "version 99, and this release reads up to");
    memmove(file + 6, version_1 + 7, SIZE - 7);
    assert_fails(replay(file, SIZE - 1), CE_ERROR_FORMAT, "copied as text");
    remove(session_path());
    assert_fails(session_replay(game()), CE_ERROR_NOT_FOUND, "run.replay");
}

/* Reads from a block of just that size, so that a sanitizer sees any step past it. */
static ce_result inspect(const void *data, size_t size, cei_reader *reader) {
    uint8_t *copy = memcpy(malloc(size ? size : 1), data, size);
    *reader = (cei_reader){0};
    const ce_result result = cei_reader_open(reader, NULL, (cei_slice){copy, size});
    cei_reader_close(reader);
    free(copy);
    return result;
}

static void any_one_wrong_bit_is_refused(void **state) {
    (void)state;
    for (size_t bit = 0; bit < (size_t)SIZE * 8; bit++) {
        uint8_t file[SIZE];
        memcpy(file, version_1, SIZE);
        file[bit / 8] ^= 1u << bit % 8;
        cei_reader reader;
        assert_int_equal(inspect(file, SIZE, &reader), CE_ERROR_FORMAT);
    }
}

static void a_file_cut_anywhere_plays_its_whole_ticks(void **state) {
    (void)state;
    int seen[3] = {0};
    uint64_t ticks = 0;
    for (size_t size = 0; size < SIZE; size++) {
        cei_reader reader;
        if (inspect(version_1, size, &reader) != CE_OK) {
            assert_int_equal(seen[0], 0);
            continue;
        }
        assert_true(reader.cut);
        assert_in_range(reader.tick_count, ticks, 2);
        ticks = reader.tick_count;
        seen[ticks]++;

        uint8_t zeroed[2 * SIZE] = {0};
        memcpy(zeroed, version_1, size);
        assert_ok(inspect(zeroed, sizeof zeroed, &reader));
        assert_in_range(reader.tick_count, ticks, ticks + 1);
        if (size % 5 != 0) continue;
        assert_ok(replay(version_1, size));
        assert_int_equal(!!strstr(transcript, "1e+07") + !!strstr(transcript, "4E2D"), ticks);
    }
    assert_true(seen[0] && seen[1] && seen[2]);
}

static size_t mutate(uint8_t *file, size_t size, uint64_t *seed) {
    const size_t at = CEI_FILE_HEAD_SIZE + test_random(seed, (uint32_t)size - CEI_FILE_HEAD_SIZE);
    const uint32_t kind = test_random(seed, 16);
    if (kind == 0) return at + 1;
    if (kind == 1) memmove(file + at, file + test_random(seed, (uint32_t)at), size - at);
    if (kind == 2) memset(file + at, 0xFF, size - at < 9 ? size - at : 9);
    if (kind > 2) file[at] = (uint8_t)test_random(seed, kind % 2 ? 256 : 12);
    return size;
}

/* The checksums are mended, so that the damage gets past them. */
static void hostile_files_are_refused_or_play(void **state) {
    (void)state;
    session_record_at_random(CE_RUN_SEQUENTIAL, 3, 8);
    rig_end();
    ce_bytes recorded = session_load();
    uint64_t seed = 1;
    int accepted = 0;
    int played = 0;
    for (int round = 0; round < 10000; round++) {
        uint8_t file[4096];
        size_t size = round % 2 ? SIZE : recorded.size;
        assert_true(size <= sizeof file);
        memcpy(file, round % 2 ? (const void *)version_1 : recorded.data, size);
        for (uint32_t count = 1 + test_random(&seed, 4); count > 0; count--)
            size = mutate(file, size, &seed);
        cei_records_seal(file + CEI_FILE_HEAD_SIZE, size - CEI_FILE_HEAD_SIZE, &(uint32_t){0});
        cei_reader reader;
        const ce_result result = inspect(file, size, &reader);
        assert_true(result == CE_OK || result == CE_ERROR_FORMAT);
        if (result != CE_OK || accepted++ % 20 != 0) continue;
        put(file, size);
        assert_ok(session_create_replay(round % 2 ? game() : (rig_desc){.hooks = witness}));
        ce_result outcome = ce_runtime_begin(rig.runtime);
        for (int step = 0; step < 12 && outcome == CE_OK; step++)
            outcome = ce_runtime_step(rig.runtime);
        assert_true(outcome == CE_OK || outcome == CE_ERROR_STATE);
        played += outcome == CE_OK;
        ce_runtime_end(rig.runtime);
        rig_destroy();
    }
    ce_bytes_free(&recorded);
    assert_in_range(accepted, 1000, 9000);
    assert_true(played > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_version_1_plays),
        cmocka_unit_test(other_files_are_refused_by_name_and_cause),
        cmocka_unit_test(any_one_wrong_bit_is_refused),
        cmocka_unit_test(a_file_cut_anywhere_plays_its_whole_ticks),
        cmocka_unit_test(hostile_files_are_refused_or_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
