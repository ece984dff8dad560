#ifndef TEXT_VIEW_JSON_H
#define TEXT_VIEW_JSON_H

#include <ce/ce.h>

/* Prints the layout's lines and glyphs on stdout. */
ce_result json_print(ce_context *context, ce_text_layout layout);

#endif
