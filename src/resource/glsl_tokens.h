/* Cuts GLSL into tokens. Pure. */
#ifndef CEI_RESOURCE_GLSL_TOKENS_H
#define CEI_RESOURCE_GLSL_TOKENS_H

#include <ce/base.h>

typedef enum cei_glsl_token_kind {
    CEI_GLSL_END,
    CEI_GLSL_NAME,
    CEI_GLSL_INT,
    CEI_GLSL_UINT,
    CEI_GLSL_FLOAT,
    CEI_GLSL_MARK,     /* An operator or punctuation. */
    CEI_GLSL_DIRECTIVE /* From # to the end of its line. */
} cei_glsl_token_kind;

typedef struct cei_glsl_token {
    cei_glsl_token_kind kind;
    const char *start, *end;
} cei_glsl_token;

/* The first token from `text` on, past spaces and comments. */
cei_glsl_token cei_glsl_next(const char *text);

bool cei_glsl_is(cei_glsl_token token, const char *word);

/* `words` has a space after each. */
bool cei_glsl_is_among(cei_glsl_token token, const char *words);

#endif
