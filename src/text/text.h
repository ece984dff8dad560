/* A context's text system: the font, shaped text and the glyph atlas. */
#ifndef CEI_TEXT_TEXT_H
#define CEI_TEXT_TEXT_H

#include <ce/text.h>

#include "resource/resources.h"

typedef struct cei_text cei_text;

/* It borrows `resources`, and uses their allocator. */
ce_result cei_text_create(cei_resources *resources, cei_text **text);

/* NULL does nothing. */
void cei_text_destroy(cei_text *text);

/* As ce_text_measure(). Any thread. */
ce_result cei_text_measure(cei_text *text, const char *utf8, const ce_text_style *style,
                           ce_vec2 *size);

#endif
