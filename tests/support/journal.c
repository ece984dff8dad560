#include "support/journal.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static char text[1 << 20];
static size_t length;

void journal_clear(void) {
    text[length = 0] = '\0';
}

void journal_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&mutex);
    if (length > sizeof text - 256) abort();
    if (length > 0) text[length++] = ' ';
    length += (size_t)vsnprintf(text + length, 255, format, arguments);
    pthread_mutex_unlock(&mutex);
    va_end(arguments);
}

const char *journal_text(void) {
    return text;
}

int journal_count(const char *word) {
    int count = 0;
    pthread_mutex_lock(&mutex);
    for (const char *at = text; *at; at += *at == ' ') {
        const size_t size = strcspn(at, " ");
        count += size == strlen(word) && memcmp(at, word, size) == 0;
        at += size;
    }
    pthread_mutex_unlock(&mutex);
    return count;
}
