/* Counts every allocation of the process, also those inside shared libraries. */
#ifndef TEST_SUPPORT_MALLOC_COUNT_H
#define TEST_SUPPORT_MALLOC_COUNT_H

long long malloc_count(void);

#endif
