/* A `code` is an errno value, or on Windows one from GetLastError(). */
#ifndef CEI_OS_SYSTEM_ERROR_H
#define CEI_OS_SYSTEM_ERROR_H

#include <ce/result.h>

/* Fails with "cannot ACTION 'NAME': " and the system's text for `code`. */
ce_result cei_fail_system(ce_result result, int code, const char *action, const char *name);

/* Whether it says that there is no such file or folder. */
bool cei_means_missing(int code);

/* As cei_fail_system(), with CE_ERROR_NOT_FOUND or CE_ERROR_IO. */
static inline ce_result cei_fail_file(int code, const char *action, const char *path) {
    return cei_fail_system(cei_means_missing(code) ? CE_ERROR_NOT_FOUND : CE_ERROR_IO, code, action,
                           path);
}

#endif
