#include "support/system.h"

#include <windows.h>

#include <errno.h>

typedef uintptr_t starter(void *, unsigned, unsigned (*)(void *), void *, unsigned, unsigned *);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap.
/* A function of a DLL is called through a pointer, so that is what the linker wraps. */
extern starter *__real___imp__beginthreadex;

static uintptr_t start(void *security, unsigned stack_size, unsigned (*run)(void *), void *argument,
                       unsigned flags, unsigned *id) {
    if (test_allows_thread())
        return __real___imp__beginthreadex(security, stack_size, run, argument, flags, id);
    errno = EAGAIN;
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return 0;
}

starter *__wrap___imp__beginthreadex = start;
// NOLINTEND(bugprone-reserved-identifier)
