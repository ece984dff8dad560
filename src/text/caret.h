/* Carets, hit testing and selections, as ce/text_layout.h describes them. All of it is pure. */
#ifndef CEI_TEXT_CARET_H
#define CEI_TEXT_CARET_H

#include "text/retained.h"

ce_result cei_caret_hit(const cei_retained *retained, ce_vec2 point, ce_text_caret *caret);

ce_result cei_caret_describe(const cei_retained *retained, ce_text_caret caret,
                             ce_text_caret_info *info);

ce_result cei_caret_move(const cei_retained *retained, ce_text_move move, ce_text_caret *caret);

ce_result cei_caret_get_word(const cei_retained *retained, ce_text_caret caret, size_t *start,
                             size_t *end);

ce_result cei_caret_select(const cei_retained *retained, size_t from, size_t to, ce_rect *boxes,
                           size_t capacity, size_t *count);

#endif
