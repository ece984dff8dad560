/* What is particular to POSIX about files. */
#include "os/content.h"
#include "support/scratch.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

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

static void a_pipe_is_not_read(void **state) {
    ce_bytes bytes;
    const ce_path pipe = test_scratch_path("pipe");
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    assert_fails(ce_file_read(NULL, pipe.text, 9, &bytes), CE_ERROR_IO, "not a regular file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_that_fails_keeps_the_old_file_and_leaves_no_other),
        cmocka_unit_test(writing_keeps_links_and_permissions),
        cmocka_unit_test(a_link_to_a_missing_file_is_followed_too),
        cmocka_unit_test(the_data_folder_follows_the_environment),
        cmocka_unit_test(a_pipe_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
