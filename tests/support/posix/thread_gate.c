#include "support/system.h"

#include <errno.h>
#include <pthread.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap.
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    return test_allows_thread() ? __real_pthread_create(thread, attributes, run, argument) : EAGAIN;
}
// NOLINTEND(bugprone-reserved-identifier)
