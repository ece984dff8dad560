#include "support/system.h"

#include <windows.h>

static bool fails(void) {
    if (test_allows_file_call()) return false;
    SetLastError(ERROR_DISK_FULL);
    return true;
}

/* A function of a DLL is called through a pointer, so that is what the linker wraps. */
// NOLINTBEGIN(bugprone-macro-parentheses): they are a type and a list of parameters.
#define WRAP(type, name, parameters, body)            \
    extern type(*__real___imp_##name) parameters;     \
    static type gate_##name parameters {              \
        type(*real) parameters = __real___imp_##name; \
        return body;                                  \
    }                                                 \
    type(*__wrap___imp_##name) parameters = gate_##name;
// NOLINTEND(bugprone-macro-parentheses)

WRAP(HANDLE, CreateFileW,
     (LPCWSTR path, DWORD access, DWORD sharing, void *security, DWORD how, DWORD flags,
      HANDLE like),
     fails() ? INVALID_HANDLE_VALUE : real(path, access, sharing, security, how, flags, like))
WRAP(BOOL, ReadFile, (HANDLE file, void *data, DWORD size, DWORD *done, void *place),
     !fails() && real(file, data, size, done, place))
WRAP(BOOL, MoveFileExW, (LPCWSTR from, LPCWSTR to, DWORD flags), !fails() && real(from, to, flags))

/* In pieces, so that a file can be left half written. */
WRAP(BOOL, WriteFile, (HANDLE file, const void *data, DWORD size, DWORD *done, void *place),
     !fails() && real(file, data, size > 30 ? 30 : size, done, place))

/* Nothing here outlasts a power cut, so it need not wait for the disk. */
WRAP(BOOL, FlushFileBuffers, (HANDLE file), ((void)real, !fails()))
