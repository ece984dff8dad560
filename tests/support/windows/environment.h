#ifndef TEST_SUPPORT_WINDOWS_ENVIRONMENT_H
#define TEST_SUPPORT_WINDOWS_ENVIRONMENT_H

/* What test_set_environment() has changed, as a command's `environment`. Wine keeps that from the
 * host, so whatever starts a program there has to pass it on. */
const char *const *test_environment_changes(void);

#endif
