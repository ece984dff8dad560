/* Builds JSON text in memory. After a failure it adds nothing more, so check only at the end. */
#ifndef CEI_BASE_JSON_H
#define CEI_BASE_JSON_H

#include "base/memory.h"

/* Set `allocator` in a zeroed one, and free `text.items`. */
typedef struct cei_json {
    const ce_allocator *allocator;
    CE_ARRAY(char) text;
    ce_result result;
} cei_json;

/* Adds text as it is. Give it whole numbers only: the locale decides how fractions look. */
void cei_json_add(cei_json *json, const char *format, ...) CE_PRINTF(2, 3);

/* Adds it in quotes. Bytes that are not UTF-8 become U+FFFD. */
void cei_json_add_string(cei_json *json, const char *string);

#endif
