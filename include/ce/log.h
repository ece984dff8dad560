/** @file
 * Logging. An error that a function returns is not also logged. */
#ifndef CE_LOG_H
#define CE_LOG_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef enum ce_log_level {
    CE_LOG_INFO,
    CE_LOG_WARNING,
    CE_LOG_ERROR
} ce_log_level;

/** A destination for log messages. It may be called from any thread, and from several threads at
 * once. A zeroed logger writes warnings and errors to stderr. */
typedef struct ce_logger {
    /** Writes a message, which is one line with no line ending. `message` is valid only during the
     * call. */
    void (*write)(void *self, ce_log_level level, const char *message);
    void *self;
} ce_logger;

/** Formats a line and writes it to `logger`, or to the default log if `logger` is NULL. Callable
 * from any thread. */
void ce_log(const ce_logger *logger, ce_log_level level, const char *format, ...) CE_PRINTF(3, 4);

CE_EXTERN_C_END

#endif
