#include "os/system_error.h"

#include <string.h>

ce_result cei_fail_system(ce_result result, int code, const char *action, const char *name) {
    char cause[128];
    return ce_fail(result, "cannot %s '%s': %s", action, name,
                   strerror_r(code, cause, sizeof cause));
}
