#include "os/scratch.h"

#include <stdlib.h>
#include <unistd.h>

ce_result cei_native_temporary_folder(ce_path *path) {
    const char *named = getenv("TMPDIR");
    return ce_path_absolute(named && named[0] ? named : "/tmp", path);
}

bool cei_native_remove_folder(const char *path) {
    return rmdir(path) == 0;
}
