#include "support/await.h"
#include "support/scratch.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_content(const char *path, const char *expected) {
    ce_bytes bytes;
    assert_ok(ce_file_read(NULL, path, 100, &bytes));
    assert_int_equal(bytes.size, strlen(expected));
    assert_string_equal(bytes.data, expected);
    ce_bytes_free(&bytes);
}

static void what_is_written_is_read_back(void **state) {
    const ce_path path = test_scratch_path("héllo wörld");
    assert_ok(ce_file_write(path.text, "a longer text", 13));
    assert_ok(ce_file_write(path.text, "short", 5));
    assert_content(path.text, "short");
    assert_ok(ce_file_write(path.text, NULL, 0));
    assert_content(path.text, "");
}

static void a_write_that_fails_keeps_the_old_file_and_leaves_no_other(void **state) {
    const ce_path folder = test_scratch_path("full");
    const ce_path path = test_scratch_path("full/save");
    assert_int_equal(mkdir(folder.text, 0700), 0);
    assert_ok(ce_file_write(path.text, "old", 3));

    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const ce_result result = ce_file_write(path.text, "too much", 8);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_fails(result, CE_ERROR_IO, "full/save");
    assert_content(path.text, "old");
    assert_int_equal(unlink(path.text), 0);
    assert_int_equal(rmdir(folder.text), 0);
}

static void writing_keeps_links_and_permissions(void **state) {
    const ce_path target = test_scratch_path("target");
    const ce_path link = test_scratch_path("link");
    assert_ok(ce_file_write(target.text, "old", 3));
    assert_int_equal(chmod(target.text, 0600), 0);
    assert_int_equal(symlink(target.text, link.text), 0);
    assert_ok(ce_file_write(link.text, "new", 3));
    assert_content(target.text, "new");
    struct stat status;
    assert_int_equal(stat(target.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void a_link_to_a_missing_file_is_followed_too(void **state) {
    const ce_path link = test_scratch_path("early link"), loop = test_scratch_path("loop");
    assert_int_equal(symlink("late target", link.text), 0);
    assert_ok(ce_file_write(link.text, "new", 3));
    assert_content(test_scratch_path("late target").text, "new");
    assert_int_equal(symlink("loop", loop.text), 0);
    assert_fails(ce_file_write(loop.text, "new", 3), CE_ERROR_IO, "symbolic links");
}

static void unreadable_files_are_refused_by_cause(void **state) {
    ce_bytes bytes;
    const ce_path missing = test_scratch_path("missing");
    assert_fails(ce_file_read(NULL, missing.text, 9, &bytes), CE_ERROR_NOT_FOUND, missing.text);
    const ce_path folder = test_scratch_path("");
    assert_fails(ce_file_read(NULL, folder.text, 9, &bytes), CE_ERROR_IO, "directory");
    const ce_path pipe = test_scratch_path("pipe");
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    assert_fails(ce_file_read(NULL, pipe.text, 9, &bytes), CE_ERROR_IO, "not a regular file");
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

    ce_path folder;
    assert_ok(ce_path_executable_folder(&folder));
    assert_ok(ce_path_join(folder.text, "test_file", &path));
    assert_int_equal(access(path.text, X_OK), 0);
}

static void a_stamp_tells_each_way_of_changing_a_file(void **state) {
    const ce_path path = test_scratch_path("stamped");
    assert_int_equal(ce_file_get_stamp(path.text), 0);
    assert_ok(ce_file_write(path.text, "one", 3));
    const uint64_t first = ce_file_get_stamp(path.text);
    assert_int_not_equal(first, 0);

    /* In place, with the same size, and perhaps within one tick of the file system's clock. */
    FILE *file = fopen(path.text, "r+");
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

static void the_data_folder_follows_the_environment(void **state) {
    ce_path path;
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_ok(ce_path_data_folder(&path));
    assert_string_equal(path.text, "/data");
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_ok(ce_path_data_folder(&path));
    assert_string_equal(path.text, "/home/ada/.local/share");
    unsetenv("HOME");
    assert_fails(ce_path_data_folder(&path), CE_ERROR_PLATFORM, "HOME");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_write_that_fails_keeps_the_old_file_and_leaves_no_other),
        cmocka_unit_test(writing_keeps_links_and_permissions),
        cmocka_unit_test(a_link_to_a_missing_file_is_followed_too),
        cmocka_unit_test(unreadable_files_are_refused_by_cause),
        cmocka_unit_test(paths_join_and_are_never_cut),
        cmocka_unit_test(a_stamp_tells_each_way_of_changing_a_file),
        cmocka_unit_test(a_lock_has_one_holder),
        cmocka_unit_test(folders_are_created_and_listed),
        cmocka_unit_test(the_data_folder_follows_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
