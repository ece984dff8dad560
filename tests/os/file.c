#include "os/content.h"
#include "support/await.h"
#include "support/scratch.h"
#include "support/system.h"
#include "support/test.h"

static void what_is_written_is_read_back(void **state) {
    const ce_path path = test_scratch_path("héllo wörld");
    assert_ok(ce_file_write(path.text, "a longer text", 13));
    assert_ok(ce_file_write(path.text, "short", 5));
    assert_content(path.text, "short");
    assert_ok(ce_file_write(path.text, NULL, 0));
    assert_content(path.text, "");
}

static void unreadable_files_are_refused_by_cause(void **state) {
    ce_bytes bytes;
    const ce_path missing = test_scratch_path("missing");
    assert_fails(ce_file_read(NULL, missing.text, 9, &bytes), CE_ERROR_NOT_FOUND, missing.text);
    const ce_path folder = test_scratch_path("");
    assert_fails(ce_file_read(NULL, folder.text, 9, &bytes), CE_ERROR_IO, "directory");
    const ce_path large = test_scratch_path("large");
    assert_ok(ce_file_write(large.text, "0123456789", 10));
    assert_fails(ce_file_read(NULL, large.text, 9, &bytes), CE_ERROR_LIMIT, "the limit is 9");
    assert_null(bytes.data);
}

static void paths_join_and_are_never_cut(void **state) {
    ce_path path;
    assert_ok(ce_path_join("/a/", "b", &path));
    assert_string_equal(path.text, "/a/b");
    assert_ok(ce_path_join("/a", "/b", &path));
    assert_string_equal(path.text, "/b");
    char name[sizeof path.text] = {0};
    memset(name, 'x', sizeof name - 1);
    assert_fails(ce_path_join("/a", name, &path), CE_ERROR_LIMIT, "longer than 4095");
    name[0] = '/';
    assert_fails(ce_path_join_name("", name, &path), CE_ERROR_LIMIT, "longer than 4095");
    assert_ok(ce_path_join_name("/a", "../é", &path));
    assert_string_equal(path.text, "/a/..%2Fé");
    assert_ok(ce_path_join_name("/a", "..", &path));
    assert_string_equal(path.text, "/a/%2E%2E");

    ce_path folder;
    assert_ok(ce_path_executable_folder(&folder));
    assert_ok(ce_path_join(folder.text, "test_file" PROGRAM_SUFFIX, &path));
    assert_int_not_equal(ce_file_get_stamp(path.text), 0);
}

static void a_stamp_tells_each_way_of_changing_a_file(void **state) {
    const ce_path path = test_scratch_path("stamped");
    assert_int_equal(ce_file_get_stamp(path.text), 0);
    assert_ok(ce_file_write(path.text, "one", 3));
    const uint64_t first = ce_file_get_stamp(path.text);
    assert_int_not_equal(first, 0);

    /* In place, with the same size, and perhaps within one tick of the file system's clock. */
    FILE *file = test_open_file(path.text, "r+");
    fputs("two", file);
    fclose(file);
    test_await(ce_file_get_stamp(path.text) != first);

    assert_ok(ce_file_remove(path.text));
    assert_ok(ce_file_remove(path.text));
    assert_int_equal(ce_file_get_stamp(path.text), 0);
}

static void a_lock_has_one_holder(void **state) {
    const ce_path path = test_scratch_path("lock");
    ce_file_lock first, second;
    assert_ok(ce_file_lock_take(path.text, 0, &first));
    assert_fails(ce_file_lock_take(path.text, CE_MILLISECOND, &second), CE_ERROR_IO, "another");
    ce_file_lock_release(&second);
    ce_file_lock_release(&first);
    assert_ok(ce_file_lock_take(path.text, 0, &second));
    ce_file_lock_release(&second);
}

static ce_result count_entry(void *count, const char *name) {
    ++*(int *)count;
    return strcmp(name, "b") == 0 ? CE_OK : ce_fail(CE_ERROR_FAILED, "met '%s'", name);
}

static void folders_are_created_and_listed(void **state) {
    const ce_path outer = test_scratch_path("a"), inner = test_scratch_path("a/b//c/");
    int count = 0;
    assert_fails(ce_folder_list(outer.text, count_entry, &count), CE_ERROR_NOT_FOUND, outer.text);
    assert_ok(ce_folder_create(inner.text));
    assert_ok(ce_folder_create(inner.text));
    assert_ok(ce_folder_list(outer.text, count_entry, &count));
    assert_int_equal(count, 1);
    assert_fails(ce_folder_list(test_scratch_path("a/b").text, count_entry, &count),
                 CE_ERROR_FAILED, "met 'c'");
    const ce_path file = test_scratch_path("a/file");
    assert_ok(ce_file_write(file.text, NULL, 0));
    assert_fails(ce_folder_create(file.text), CE_ERROR_IO, "a/file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(unreadable_files_are_refused_by_cause),
        cmocka_unit_test(paths_join_and_are_never_cut),
        cmocka_unit_test(a_stamp_tells_each_way_of_changing_a_file),
        cmocka_unit_test(a_lock_has_one_holder),
        cmocka_unit_test(folders_are_created_and_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
