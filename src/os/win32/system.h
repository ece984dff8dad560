/* windows.h, and what the files of this folder share. Cadence needs Windows 10. */
#ifndef CEI_OS_WIN32_SYSTEM_H
#define CEI_OS_WIN32_SYSTEM_H

#include <ce/file.h>

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

/* Each int below is zero, or a code as from GetLastError(). */

static inline int cei_last_error(void) {
    return (int)GetLastError();
}

static inline int cei_error_unless(BOOL succeeded) {
    return succeeded ? 0 : cei_last_error();
}

/* An absolute path in the form that has no limit of 260 characters, such as "\\?\C:\save". */
typedef struct cei_wide_path {
    wchar_t text[sizeof(ce_path) + 128]; /* With room for the prefix, and for a draft's name. */
} cei_wide_path;

int cei_path_widen(const char *path, cei_wide_path *wide);

/* Gives UTF-8 with forward slashes, and no "\\?\". */
int cei_path_narrow(const wchar_t *wide, ce_path *path);

/* Any other open file may share it. It waits for a program that holds the file for a moment. */
int cei_open_file(const wchar_t *path, DWORD access, DWORD disposition, HANDLE *file);

/* Whether `code` may mean that another program has the file open, and there is patience left since
 * `start_ns` to try again. If so, it has slept a little. */
bool cei_await_other_program(int code, int64_t start_ns);

/* Nanoseconds since 1970 would overflow for some of the dates that a file can have. */
void cei_split_file_time(FILETIME time, int64_t *seconds, int64_t *ns);

/* This thread's own handles, which last until it ends. */
typedef struct cei_alarm {
    HANDLE timer, event;
} cei_alarm;

/* NULL if the system has no precise timer to spare. The event is reset. */
const cei_alarm *cei_alarm_set(int64_t duration_ns);

/* Rounds up, and never gives INFINITE. */
DWORD cei_to_milliseconds(int64_t duration_ns);

#endif
