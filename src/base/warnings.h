/* Warnings that are logged once, however often a game causes them. Any thread may call it. */
#ifndef CEI_BASE_WARNINGS_H
#define CEI_BASE_WARNINGS_H

#include <ce/log.h>

#include <stdatomic.h>

enum {
    CEI_WARNING_LIMIT = 256
};

/* Set `logger` in a zeroed one. It takes no lock and never allocates. A context has one among its
 * problems. An adapter is older than its context, so it has its own. */
typedef struct cei_warnings {
    ce_logger logger;
    _Atomic uint64_t logged[CEI_WARNING_LIMIT]; /* Hashes, filled from the front. */
    atomic_bool overflowed;
} cei_warnings;

/* Logs a message unless one that differs only in its numbers has been logged. */
void cei_warn(cei_warnings *warnings, const char *format, ...) CE_PRINTF(2, 3);

/* The same at any level, for a line that is ready. */
void cei_log_once(cei_warnings *warnings, ce_log_level level, const char *line);

#endif
