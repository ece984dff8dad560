#include "resource/glsl_tokens.h"

#include "base/ascii.h"

#include <string.h>

#define DIGITS "0123456789"
#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

static const char *past_block_comment(const char *text) {
    const char *end = strstr(text + 2, "*/");
    return end ? end + 2 : text + strlen(text);
}

static const char *past_gaps(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n\v\f\\");
        if (text[0] != '/' || (text[1] != '/' && text[1] != '*')) return text;
        text = text[1] == '/' ? text + strcspn(text, "\n") : past_block_comment(text);
    }
}

static const char *past_directive(const char *text) {
    while (*text && *text != '\n' && strncmp(text, "//", 2) != 0) {
        if (strncmp(text, "/*", 2) == 0) {
            text = past_block_comment(text);
        } else {
            text += strncmp(text, "\\\r\n", 3) == 0 ? 3 : strncmp(text, "\\\n", 2) == 0 ? 2 : 1;
        }
    }
    return text;
}

static cei_glsl_token number_at(const char *start) {
    const bool hexadecimal = start[0] == '0' && (start[1] | 32) == 'x';
    bool is_float = false;
    const char *end = start;
    for (; *end == '.' || (*end && strchr(NAME_BYTES, *end)); end++) {
        const bool exponent = !hexadecimal && (*end | 32) == 'e';
        is_float |= exponent || *end == '.';
        if (exponent && (end[1] == '+' || end[1] == '-')) end++;
    }
    const cei_glsl_token_kind whole = (end[-1] | 32) == 'u' ? CEI_GLSL_UINT : CEI_GLSL_INT;
    return (cei_glsl_token){is_float ? CEI_GLSL_FLOAT : whole, start, end};
}

static size_t length_of_mark(const char *start) {
    const bool doubled = start[1] == start[0] && strchr("+-<>&|^", start[0]);
    if (doubled) return start[2] == '=' && strchr("<>", start[0]) ? 3 : 2;
    return start[1] == '=' && strchr("+-*/%<>=!&|^", start[0]) ? 2 : 1;
}

cei_glsl_token cei_glsl_next(const char *text) {
    const char *start = past_gaps(text);
    if (!*start) return (cei_glsl_token){CEI_GLSL_END, start, start};
    if (*start == '#') return (cei_glsl_token){CEI_GLSL_DIRECTIVE, start, past_directive(start)};
    if (cei_is_digit(start[0]) || (start[0] == '.' && cei_is_digit(start[1])))
        return number_at(start);
    const size_t name = strspn(start, NAME_BYTES);
    if (name > 0) return (cei_glsl_token){CEI_GLSL_NAME, start, start + name};
    return (cei_glsl_token){CEI_GLSL_MARK, start, start + length_of_mark(start)};
}

bool cei_glsl_is(cei_glsl_token token, const char *word) {
    const size_t length = (size_t)(token.end - token.start);
    return strncmp(token.start, word, length) == 0 && word[length] == 0;
}

bool cei_glsl_is_among(cei_glsl_token token, const char *words) {
    const size_t length = (size_t)(token.end - token.start);
    for (; *words; words = strchr(words, ' ') + 1) {
        if (strncmp(token.start, words, length) == 0 && words[length] == ' ') return true;
    }
    return false;
}
