/* The calling thread's message, and failures kept for later or for another thread. */
#ifndef CEI_BASE_ERROR_H
#define CEI_BASE_ERROR_H

#include <ce/result.h>

#include <stdarg.h>

typedef struct cei_error {
    ce_result result;
    char message[CE_MESSAGE_SIZE];
} cei_error;

/* Formats one line. Control characters become spaces. Text too long loses its middle, because a
 * message names the object first and the cause last. */
void cei_format_line(char line[CE_MESSAGE_SIZE], const char *format, va_list arguments)
    CE_PRINTF(2, 0);

/* Forgets the thread's message. Called before foreign code, which may return a bare code: an older
 * message must not pass for its cause. */
void cei_error_clear(void);

/* `result` with the thread's message, or with its name if the message is for another code. */
void cei_error_capture(cei_error *error, ce_result result);

/* If `result` is a failure and `call` is the name of a public function, puts that name before the
 * thread's message, unless it is there. Returns `result`. */
ce_result cei_blame_call(const char *call, ce_result result);

/* The thread's latest failure, to be raised again after work that may replace it. */
cei_error cei_error_latest(void);

/* Makes a kept failure the calling thread's, and returns its code. */
ce_result cei_error_raise(const cei_error *error);

#endif
