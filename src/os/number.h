#ifndef CEI_OS_NUMBER_H
#define CEI_OS_NUMBER_H

#include <stdbool.h>

/* Reads all of `text` as a finite number with a decimal point, whatever the process's locale. */
bool cei_parse_number(const char *text, double *number);

#endif
