#include "base/log.h"

#include "base/error.h"

#include <stdio.h>

void cei_print_error(const char *format, ...) {
    char text[2 * CE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fputs(text, stderr);
    fflush(stderr); /* Windows buffers it when it leads to a file or a pipe. */
}

void ce_log(const ce_logger *logger, ce_log_level level, const char *format, ...) {
    char line[CE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cei_format_line(line, format, arguments);
    va_end(arguments);
    if (logger && logger->write) {
        logger->write(logger->self, level, line);
    } else if (level != CE_LOG_INFO) {
        cei_print_error("cadence: %s: %s\n", level == CE_LOG_WARNING ? "warning" : "error", line);
    }
}
