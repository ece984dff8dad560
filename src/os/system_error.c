#include "os/system_error.h"

#include <errno.h>
#include <string.h>

ce_result cei_fail_system(ce_result result, int code, const char *action, const char *name) {
    char cause[128];
    return ce_fail(result, "cannot %s '%s': %s", action, name,
                   strerror_r(code, cause, sizeof cause));
}

ce_result cei_fail_file(int code, const char *action, const char *path) {
    return cei_fail_system(code == ENOENT ? CE_ERROR_NOT_FOUND : CE_ERROR_IO, code, action, path);
}
