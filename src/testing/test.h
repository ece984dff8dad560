/* How the calls of <ce/testing.h> fail. */
#ifndef CEI_TESTING_TEST_H
#define CEI_TESTING_TEST_H

#include <ce/testing.h>

/* CE_OK if the test has a game that has not failed. `test` may be NULL. */
ce_result cei_test_enter(ce_test *test, const char *call);

/* Counts and logs `result` if it is a failure, and returns it. */
ce_result cei_test_report(ce_test *test, ce_result result);

#endif
