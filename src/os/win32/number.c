/* msvcrt's _strtod_l() does not round correctly, so this gives strtod() the locale's own point. */
#include "os/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool cei_parse_number(const char *text, double *number) {
    const char *point = localeconv()->decimal_point;
    if (strcmp(point, ".") != 0 && strstr(text, point)) return false;
    const size_t whole = strcspn(text, ".");
    char local[1024];
    const int length = text[whole] ? snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text,
                                              point, text + whole + 1)
                                   : snprintf(local, sizeof local, "%s", text);
    if (length < 0 || (size_t)length >= sizeof local) return false;
    char *end = NULL;
    *number = strtod(local, &end);
    return end != local && *end == '\0' && fabs(*number) <= DBL_MAX;
}
