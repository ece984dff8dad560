#include "support/journal.h"

#include "support/system.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_flag busy = ATOMIC_FLAG_INIT; /* A ce_mutex would need a call to set it up. */
static char text[1 << 20];
static size_t length;

static void lock(void) {
    while (atomic_flag_test_and_set(&busy)) test_yield();
}

void journal_clear(void) {
    text[length = 0] = '\0';
}

void journal_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lock();
    if (length > sizeof text - 256) abort();
    if (length > 0) text[length++] = ' ';
    length += (size_t)vsnprintf(text + length, 255, format, arguments);
    atomic_flag_clear(&busy);
    va_end(arguments);
}

const char *journal_text(void) {
    return text;
}

int journal_count(const char *word) {
    int count = 0;
    lock();
    for (const char *at = text; *at; at += *at == ' ') {
        const size_t size = strcspn(at, " ");
        count += size == strlen(word) && memcmp(at, word, size) == 0;
        at += size;
    }
    atomic_flag_clear(&busy);
    return count;
}
