#ifndef CEI_BASE_LOG_H
#define CEI_BASE_LOG_H

#include <ce/log.h>

/* Prints up to a message and a line more on stderr, in one write. MinGW's fprintf() writes single
 * bytes, which threads would mix, and which some consoles do not put together as UTF-8. */
void cei_print_error(const char *format, ...) CE_PRINTF(1, 2);

#endif
