#include <ce/log.h>

#include "base/error.h"

#include <stdio.h>

void ce_log(const ce_logger *logger, ce_log_level level, const char *format, ...) {
    char line[CE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cei_format_line(line, format, arguments);
    va_end(arguments);
    if (logger && logger->write) {
        logger->write(logger->self, level, line);
    } else if (level != CE_LOG_INFO) {
        fprintf(stderr, "cadence: %s: %s\n", level == CE_LOG_WARNING ? "warning" : "error", line);
    }
}
