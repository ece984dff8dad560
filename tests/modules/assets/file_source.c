#include "modules/assets/samples.h"
#include "support/scratch.h"

static void names_resolve_against_the_file_that_has_them(void **state) {
    static const char *const cases[][3] = {
        {"maps/a.tmx", "b.tsx", "maps/b.tsx"},
        {"a.tmx", "./b.tsx", "b.tsx"},
        {"maps/a.tmx", "..\\art\\\\b.png", "art/b.png"},
        {"maps\\deep\\a.tmx", "../../../../b.png", "../../b.png"},
        {"../a.tmx", "../x/../b.png", "../../b.png"},
        {"/game/a.tmx", "../../b.png", "/b.png"},
        {"/game/a.tmx", "/art/b.png", "/art/b.png"},
        {"maps/a.tmx", "C:\\art\\..\\b.png", "C:/b.png"},
        {"地图/a.tmx", "..b/c..", "地图/..b/c.."},
        {NULL, "x/./y/../z", "x/z"},
    };
    ce_path path;
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        assert_ok(ce_path_resolve(cases[i][0], cases[i][1], &path));
        assert_string_equal(path.text, cases[i][2]);
    }
    char name[sizeof path.text] = "";
    memset(name, 'x', sizeof name - 3);
    assert_fails(ce_path_resolve("far/a.tmx", name, &path), CE_ERROR_LIMIT, "longer than 4095");
}

static void the_disk_starts_at_the_asset_folder(void **state) {
    assert_ok(ce_file_write(test_scratch_path("note").text, "hello", 5));
    const ce_path folder = test_scratch_path("");
    ce_context *context = NULL;
    assert_ok(ce_context_create(&(ce_context_desc){CE_BACKEND_NULL, .asset_folder = folder.text},
                                &context));
    ce_bytes bytes;
    assert_ok(ce_file_source_read(context, NULL, "note", 5, &bytes));
    assert_string_equal(bytes.data, "hello");
    ce_bytes_free(&bytes);
    assert_ok(ce_context_destroy(context));
}

static ce_result fail_silently(void *self, const ce_allocator *allocator, const char *path,
                               size_t limit, ce_bytes *bytes) {
    return CE_ERROR_NOT_FOUND;
}

static void a_careless_source_is_held_to_the_contract(void **state) {
    shelf_put("note", "hello");
    ce_bytes bytes;
    assert_fails(ce_file_source_read(shelf.context, &shelf_source, "note", 4, &bytes),
                 CE_ERROR_LIMIT, "the limit is 4");
    assert_null(bytes.data);
    assert_fails(
        ce_file_source_read(shelf.context, &(ce_file_source){fail_silently}, "gone", 4, &bytes),
        CE_ERROR_NOT_FOUND, "cannot read 'gone'");
}

static const struct {
    const char *path;
    ce_result (*load)(const char *path);
    int reads; /* A map reads its image twice: with a colour key, and without. */
} loads[] = {{SAMPLE_TMX, shelf_try_map, 5},
             {SAMPLE_JSON, shelf_try_map, 5},
             {SAMPLE_SHEET, shelf_try_sheet, 2}};

static void a_load_can_be_abandoned_at_every_file(void **state) {
    samples_put();
    for (size_t i = 0; i < CE_COUNT_OF(loads); i++) {
        for (shelf.cancel_read = 1; shelf.cancel_read <= loads[i].reads; shelf.cancel_read++) {
            shelf.reads = 0;
            assert_fails(loads[i].load(loads[i].path), CE_ERROR_CANCELLED, "no longer wanted");
            assert_int_equal(shelf.reads, shelf.cancel_read);
        }
        shelf.reads = 0;
        assert_ok(loads[i].load(loads[i].path));
    }
}

static void every_allocation_of_a_load_may_fail(void **state) {
    samples_put();
    for (size_t i = 0; i < CE_COUNT_OF(loads); i++) {
        int refused = 0;
        for (bool reached = true; reached; refused++) {
            shelf.heap.refuse_request = shelf.heap.requests + refused + 1;
            const ce_result result = loads[i].load(loads[i].path);
            reached = shelf.heap.requests >= shelf.heap.refuse_request;
            if (result != CE_OK) assert_fails(result, CE_ERROR_MEMORY, "memory");
        }
        assert_true(refused > 10);
    }
}

static void load_some(void *failures) {
    for (int i = 0; i < 6; i++) {
        const ce_map *map = NULL;
        if (ce_map_load(shelf.context, loads[i % 2].path, &(ce_map_desc){shelf_source}, &map) !=
            CE_OK)
            ++*(atomic_int *)failures;
        ce_map_release(map);
    }
}

static void threads_load_at_once(void **state) {
    samples_put();
    atomic_int failures = 0;
    ce_thread threads[4];
    for (int i = 0; i < 4; i++)
        assert_ok(ce_thread_start(&threads[i], "loader", load_some, &failures));
    for (int i = 0; i < 4; i++) ce_thread_join(&threads[i]);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_resolve_against_the_file_that_has_them),
        cmocka_unit_test(the_disk_starts_at_the_asset_folder),
        on_shelf(a_careless_source_is_held_to_the_contract),
        on_shelf(a_load_can_be_abandoned_at_every_file),
        on_shelf(every_allocation_of_a_load_may_fail),
        on_shelf(threads_load_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
