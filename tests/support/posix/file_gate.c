#include "support/system.h"

#include <errno.h>
#include <sys/types.h>

static bool fails(void) {
    if (test_allows_file_call()) return false;
    errno = ENOSPC;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define WRAP(type, name, parameters, arguments)        \
    type __real_##name parameters;                     \
    type __wrap_##name parameters {                    \
        return fails() ? -1 : __real_##name arguments; \
    }
WRAP(int, open, (const char *path, int flags, int mode), (path, flags, mode))
WRAP(int, openat, (int at, const char *path, int flags, int mode), (at, path, flags, mode))
WRAP(ssize_t, read, (int file, void *data, size_t size), (file, data, size))
WRAP(int, flock, (int file, int how), (file, how))
WRAP(int, renameat, (int a, const char *from, int b, const char *to), (a, from, b, to))

/* Nothing here outlasts a power cut, so it need not wait for the disk. */
int __wrap_fsync(int file) {
    return fails() ? -1 : 0;
}

/* In pieces, so that a file can be left half written. */
ssize_t __real_write(int file, const void *data, size_t size);
ssize_t __wrap_write(int file, const void *data, size_t size) {
    return fails() ? -1 : __real_write(file, data, size > 30 ? 30 : size);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
