/* The case of single characters, for the labels and the letters of keys. */
#ifndef CEI_TEXT_LETTERS_H
#define CEI_TEXT_LETTERS_H

#include <ce/base.h>

/* Each returns a character that has no such form unchanged. */
uint32_t cei_lower_case(uint32_t character);
uint32_t cei_upper_case(uint32_t character);

/* False for spaces, control characters and unassigned numbers. */
bool cei_is_visible(uint32_t character);

#endif
