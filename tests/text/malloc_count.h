/* Counts every allocation of the process, also those inside shared libraries. */
#ifndef TEST_TEXT_MALLOC_COUNT_H
#define TEST_TEXT_MALLOC_COUNT_H

long long malloc_count(void);

#endif
