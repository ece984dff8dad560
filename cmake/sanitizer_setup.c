/* Linked into every program of a sanitized build, so that it acts the same with or without CTest.
 * A report exits with 99, which no test can mistake for a program's own failure. */

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers look for these names. */
/* GCC 12's runtime guesses the bounds of a loaded library's thread-local memory from its address,
 * and the leak check crashes when it guesses wrong. */
const char *__asan_default_options(void) {
    return "exitcode=99:detect_stack_use_after_return=1:intercept_tls_get_addr=0";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

const char *__tsan_default_options(void) {
    return "exitcode=99:halt_on_error=1:second_deadlock_stack=1";
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Graphics drivers keep memory in globals, which looks leaked once they are unloaded. Keeping them
 * loaded needs no suppression, so a GL or EGL object that we leak is still reported. */
__attribute__((weak)) int dlclose(void *library) {
    (void)library;
    return 0;
}
