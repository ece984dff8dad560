#include "support/scratch.h"

#include "support/test.h"

static ce_path folder;

static void remove_folder(void) {
    test_remove_folder(folder.text);
}

ce_path test_scratch_path(const char *name) {
    if (!folder.text[0]) {
        folder = test_create_temporary_folder();
        atexit(remove_folder);
    }
    ce_path path;
    assert_ok(ce_path_join(folder.text, name, &path));
    return path;
}
