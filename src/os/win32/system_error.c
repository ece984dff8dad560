#include "os/system_error.h"

#include "os/win32/system.h"

#include <stdio.h>
#include <wchar.h>

ce_result cei_fail_system(ce_result result, int code, const char *action, const char *name) {
    wchar_t wide[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  (DWORD)code, 0, wide, CE_COUNT_OF(wide), NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1])) length--;
    char cause[3 * CE_COUNT_OF(wide)] = "";
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, cause, sizeof cause - 1, NULL, NULL))
        snprintf(cause, sizeof cause, "Windows error 0x%X", (unsigned)code);
    return ce_fail(result, "cannot %s '%s': %s", action, name, cause);
}

bool cei_means_missing(int code) {
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND;
}
