/* Keeps the label one_thread true: the ThreadSanitizer preset leaves out the tests that have it. */
#include "support/system.h"

#include <stdlib.h>

bool test_allows_thread(void) {
    fputs("this test starts a thread, so it must lose the label one_thread\n", stderr);
    abort();
}
