#include "base/check.h"

#include <ce/log.h>

#include <stdlib.h>

_Noreturn void cei_assertion_failed(const char *condition, const char *function) {
    ce_log(NULL, CE_LOG_ERROR, "a bug in Cadence: %s expected %s", function, condition);
    abort();
}
