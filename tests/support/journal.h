/* What happened, in order, as words that any thread may add. */
#ifndef TEST_SUPPORT_JOURNAL_H
#define TEST_SUPPORT_JOURNAL_H

#include <ce/base.h>

void journal_clear(void);
void journal_add(const char *format, ...) CE_PRINTF(1, 2);

/* The words, a space between each two. Read it while no thread adds any. */
const char *journal_text(void);

int journal_count(const char *word);

#endif
