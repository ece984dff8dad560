#ifndef CEI_OS_SYSTEM_ERROR_H
#define CEI_OS_SYSTEM_ERROR_H

#include <ce/result.h>

/* Fails with "cannot ACTION 'NAME': " and the text for the errno value `code`. */
ce_result cei_fail_system(ce_result result, int code, const char *action, const char *name);

/* The same, as CE_ERROR_NOT_FOUND or CE_ERROR_IO. */
ce_result cei_fail_file(int code, const char *action, const char *path);

#endif
