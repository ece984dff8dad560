#include "support/scratch.h"

#include "support/test.h"

#include <ftw.h>

static ce_path folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

ce_path test_scratch_path(const char *name) {
    if (!folder.text[0]) {
        assert_ok(ce_path_join(P_tmpdir, "ce-test-XXXXXX", &folder));
        assert_non_null(mkdtemp(folder.text));
        atexit(remove_folder);
    }
    ce_path path;
    assert_ok(ce_path_join(folder.text, name, &path));
    return path;
}
