#ifndef CEI_OS_SYSTEM_ERROR_H
#define CEI_OS_SYSTEM_ERROR_H

#include <ce/result.h>

/* Fails with "cannot ACTION 'NAME': " and the text for the errno value `code`. */
ce_result cei_fail_system(ce_result result, int code, const char *action, const char *name);

#endif
