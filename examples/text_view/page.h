/* The page of many scripts that shows when no file is given. */
#ifndef TEXT_VIEW_PAGE_H
#define TEXT_VIEW_PAGE_H

#include <ce/ce.h>

/* Lays it out in `style`, with spans of its own. */
ce_result page_create(ce_context *context, ce_text_style style, ce_text_layout *layout);

#endif
