#include "os/scratch.h"

#include "os/system_error.h"
#include "os/win32/system.h"

ce_result cei_native_temporary_folder(ce_path *path) {
    wchar_t wide[MAX_PATH + 2];
    const int code =
        GetTempPathW(MAX_PATH + 2, wide) ? cei_path_narrow(wide, path) : cei_last_error();
    return code == 0 ? CE_OK : cei_fail_system(CE_ERROR_IO, code, "find the folder", "TEMP");
}

bool cei_native_remove_folder(const char *path) {
    cei_wide_path wide;
    return cei_path_widen(path, &wide) == 0 && RemoveDirectoryW(wide.text);
}
