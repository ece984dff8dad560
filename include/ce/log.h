/** @file
 * Where diagnostics go. An error that a call returns is not also logged. */
#ifndef CE_LOG_H
#define CE_LOG_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef enum ce_log_level {
    CE_LOG_INFO,
    CE_LOG_WARNING,
    CE_LOG_ERROR
} ce_log_level;

/** A log. Any thread may call it, and several at once. All zero writes warnings and errors to
 * stderr. */
typedef struct ce_logger {
    /** `message` is one line with no line end, borrowed for the call. */
    void (*write)(void *self, ce_log_level level, const char *message);
    void *self;
} ce_logger;

/** Formats a line and writes it to `logger`; NULL is the default log. Any thread. */
void ce_log(const ce_logger *logger, ce_log_level level, const char *format, ...) CE_PRINTF(3, 4);

CE_EXTERN_C_END

#endif
