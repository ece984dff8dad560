#include "modules/assets/language/tag.h"

#include <string.h>

static char with_case(char character, bool upper) {
    if (upper && character >= 'a' && character <= 'z') return (char)(character - 'a' + 'A');
    if (!upper && character >= 'A' && character <= 'Z') return (char)(character - 'A' + 'a');
    return character;
}

ce_result cei_language_tag_parse(const char *text, cei_language_tag *tag) {
    *tag = (cei_language_tag){0};
    const size_t length = strcspn(text, ".@");
    if (!text[0] || (length == 1 && text[0] == 'C') || strcmp(text, "POSIX") == 0) return CE_OK;
    for (size_t at = 0; length <= CE_LANGUAGE_TAG_LIMIT; tag->text[at++] = '-') {
        const size_t size =
            strspn(text + at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
        /* A region has two letters, and a script has four. */
        for (size_t i = 0; i < size; i++)
            tag->text[at + i] =
                with_case(text[at + i], at > 0 && (size == 2 || (size == 4 && i == 0)));
        at += size;
        if (size > 0 && at == length) return CE_OK;
        if (size == 0 || (text[at] != '-' && text[at] != '_')) break;
    }
    return ce_fail(CE_ERROR_ARGUMENT, "'%.60s' is no tag of a language, such as \"pt-BR\"", text);
}

cei_language_tag cei_language_tag_shorten(cei_language_tag tag) {
    const char *last = strrchr(tag.text, '-');
    cei_language_tag shorter = {0};
    if (last) memcpy(shorter.text, tag.text, (size_t)(last - tag.text));
    return shorter;
}

cei_language_tag cei_language_tag_without_script(cei_language_tag tag) {
    const size_t first = strcspn(tag.text, "-");
    const char *script = tag.text + first;
    cei_language_tag plain = {0};
    if (!script[0] || strcspn(script + 1, "-") != 4 || !script[5]) return plain;
    memcpy(plain.text, tag.text, first);
    memcpy(plain.text + first, script + 5, strlen(script + 5));
    return plain;
}

cei_language_tag cei_language_tag_first_part(cei_language_tag tag) {
    cei_language_tag first = {0};
    memcpy(first.text, tag.text, strcspn(tag.text, "-"));
    return first;
}

static bool starts_with_any(const char *tag, const char *const *parts, size_t count) {
    const size_t size = strcspn(tag, "-");
    for (size_t i = 0; i < count; i++) {
        if (strlen(parts[i]) == size && memcmp(parts[i], tag, size) == 0) return true;
    }
    return false;
}

bool cei_language_is_right_to_left(const char *tag) {
    static const char *const scripts[] = {"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"};
    static const char *const languages[] = {"ar", "ary", "arz", "azb", "ckb", "dv",  "fa",
                                            "he", "iw",  "ks",  "nqo", "pnb", "prs", "ps",
                                            "sd", "syr", "ug",  "ur",  "yi"};
    const char *second = strchr(tag, '-');
    if (second && strcspn(second + 1, "-") == 4)
        return starts_with_any(second + 1, scripts, CE_COUNT_OF(scripts));
    return starts_with_any(tag, languages, CE_COUNT_OF(languages));
}

ce_result cei_language_path(const char *pattern, cei_language_tag tag, char separator,
                            ce_path *path) {
    static const char place[] = "{language}";
    if (!strstr(pattern, place))
        return ce_fail(CE_ERROR_ARGUMENT, "the path '%s' has no %s", pattern, place);
    for (char *at = tag.text; *at; at++) *at = *at == '-' ? separator : *at;
    ce_path filled;
    size_t length = 0;
    while (*pattern) {
        const bool is_place = strncmp(pattern, place, sizeof place - 1) == 0;
        const size_t size = is_place ? strlen(tag.text) : 1;
        if (length + size >= sizeof filled.text)
            return ce_fail(CE_ERROR_LIMIT, "the path of the translations is too long");
        memcpy(filled.text + length, is_place ? tag.text : pattern, size);
        length += size;
        pattern += is_place ? sizeof place - 1 : 1;
    }
    filled.text[length] = '\0';
    return ce_path_resolve(NULL, filled.text, path);
}
