/* The text of a bindings file, whose format is in docs/input.md. All of it is pure. */
#ifndef CEI_INPUT_BINDINGS_TEXT_H
#define CEI_INPUT_BINDINGS_TEXT_H

#include "input/entries.h"

enum {
    CEI_BINDINGS_FILE_LIMIT = 1 << 20,
    CEI_BINDINGS_ENTRY_LIMIT = 4096
};

/* Adds the text's entries to `entries`, which is empty. `path` is for messages. */
ce_result cei_bindings_parse(cei_words text, const char *path, cei_entries *entries);

/* Writes `old` again with the bindings of `wanted`: lines that differ are changed, those that it
 * lacks are added, and the rest stays. `old` may be empty, and parses to `old_entries`. */
void cei_bindings_write(cei_string *string, cei_words old, const cei_entries *old_entries,
                        const cei_entries *wanted);

#endif
