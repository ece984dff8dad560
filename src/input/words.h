/* Text files as people save them, and pieces of their lines. */
#ifndef CEI_INPUT_WORDS_H
#define CEI_INPUT_WORDS_H

#include <ce/file.h>

#include "base/memory.h"

/* Borrowed, and not terminated. A NULL `start` is what is left after the last piece. */
typedef struct cei_words {
    const char *start;
    size_t length;
} cei_words;

/* For "%.*s" in a message. */
#define CEI_QUOTE(words) (int)((words).length < 80 ? (words).length : 80), (words).start

cei_words cei_words_of(const char *text);
cei_words cei_words_trim(cei_words words);

/* Takes what precedes the first of `separators` off `rest`, or else all of it, and trims that. */
cei_words cei_words_take(cei_words *rest, const char *separators);

/* Takes a line off `rest`, whichever way it ends, and does not trim it. False if none is left. */
bool cei_words_take_line(cei_words *rest, cei_words *line);

/* Whether they are `name` but for ASCII case. */
bool cei_words_equal(cei_words words, const char *name);

/* The same, and but for spaces, and for a '_' or a '-' between two words. */
bool cei_words_spell(cei_words words, const char *name);

/* Text that grows, and is terminated once anything was added. The first failure stays. */
typedef struct cei_string {
    const ce_allocator *allocator;
    CE_ARRAY(char) text;
    ce_result result;
} cei_string;

void cei_string_add_words(cei_string *string, cei_words words);
void cei_string_add(cei_string *string, const char *text);

/* Writes a file's content as UTF-8 with no byte order mark, from the encoding that one names. */
void cei_string_add_file(cei_string *string, const ce_bytes *file);

cei_words cei_string_words(const cei_string *string);
void cei_string_free(cei_string *string);

/* Puts the file and the line before the thread's message. */
ce_result cei_fail_at_line(const char *path, size_t line);

#endif
