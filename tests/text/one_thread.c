/* Keeps the label one_thread true: the ThreadSanitizer preset leaves out the tests that have it. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for --wrap.
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    (void)thread, (void)attributes, (void)run, (void)argument;
    fputs("this test starts a thread, so it must lose the label one_thread\n", stderr);
    abort();
}
