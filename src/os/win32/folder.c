#include <ce/clock.h>

#include "base/check.h"
#include "os/native.h"
#include "os/system_error.h"
#include "os/win32/system.h"

#include <string.h>
#include <wchar.h>

int cei_native_remove(const char *path) {
    cei_wide_path wide;
    int code = cei_path_widen(path, &wide);
    if (code != 0) return code;
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES &&
        attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY))
        return ERROR_ACCESS_DENIED;
    const int64_t start = ce_time_now();
    do code = cei_error_unless(DeleteFileW(wide.text));
    while (cei_await_other_program(code, start));
    return code;
}

int cei_native_open_lock(const char *path, cei_native_file *file) {
    cei_wide_path wide;
    HANDLE handle = NULL;
    int code = cei_path_widen(path, &wide);
    if (code == 0)
        code = cei_open_file(wide.text, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, &handle);
    *file = (cei_native_file)handle;
    return code;
}

/* A locked byte cannot be read, so this one is far past the end of any file. */
static OVERLAPPED locked_byte(void) {
    OVERLAPPED place = {0};
    place.OffsetHigh = 1u << 30;
    return place;
}

int cei_native_try_lock(cei_native_file file, bool *taken) {
    OVERLAPPED place = locked_byte();
    *taken = LockFileEx((HANDLE)file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                        &place);
    return *taken || GetLastError() == ERROR_LOCK_VIOLATION ? 0 : cei_last_error();
}

void cei_native_unlock(cei_native_file file) {
    OVERLAPPED place = locked_byte();
    UnlockFileEx((HANDLE)file, 0, 1, 0, &place);
}

int cei_native_create_folder(const char *path) {
    cei_wide_path wide;
    const int code = cei_path_widen(path, &wide);
    return code != 0 ? code : cei_error_unless(CreateDirectoryW(wide.text, NULL));
}

static int find_first(const char *path, HANDLE *search, WIN32_FIND_DATAW *entry) {
    cei_wide_path pattern;
    const int code = cei_path_widen(path, &pattern);
    if (code != 0) return code;
    wchar_t *end = pattern.text + wcslen(pattern.text);
    wmemcpy(end - (end[-1] == L'\\'), L"\\*", 3);
    *search =
        FindFirstFileExW(pattern.text, FindExInfoBasic, entry, FindExSearchNameMatch, NULL, 0);
    return cei_error_unless(*search != INVALID_HANDLE_VALUE);
}

ce_result ce_folder_list(const char *path, ce_result (*visit)(void *self, const char *name),
                         void *self) {
    CEI_REQUIRE(path);
    CEI_REQUIRE(visit);
    HANDLE search = NULL;
    WIN32_FIND_DATAW entry;
    int code = find_first(path, &search, &entry);
    /* The root of an empty drive has not even "." in it. */
    if (code == ERROR_FILE_NOT_FOUND && ce_file_get_stamp(path) != 0) return CE_OK;
    if (code != 0) return cei_fail_file(code, "list", path);
    ce_result result = CE_OK;
    while (code == 0 && result == CE_OK) {
        ce_path name;
        code = cei_path_narrow(entry.cFileName, &name);
        if (code == 0 && strcmp(name.text, ".") != 0 && strcmp(name.text, "..") != 0)
            result = visit(self, name.text);
        if (code == 0) code = cei_error_unless(FindNextFileW(search, &entry));
    }
    FindClose(search);
    if (result != CE_OK || code == ERROR_NO_MORE_FILES) return result;
    return cei_fail_file(code, "list", path);
}
