/* Gamepad mappings in SDL's format. SDL passes over a field that it cannot read without a word, so
 * they are checked here. */
#ifndef CEI_INPUT_PAD_MAPPINGS_H
#define CEI_INPUT_PAD_MAPPINGS_H

#include "input/words.h"

/* Writes the mappings of `text`, one a line, with no comments or stray spaces. */
ce_result cei_pad_mappings_clean(cei_words text, const char *path, cei_string *lines);

#endif
