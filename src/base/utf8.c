#include "base/utf8.h"

/* The bits that mark a first byte, by the size of its character. */
static const unsigned char marks[] = {0, 0, 0xC0, 0xE0, 0xF0};

size_t cei_utf8_decode(const char *text, size_t length, uint32_t *character) {
    const unsigned char first = (unsigned char)text[0];
    *character = first < 0x80 ? first : CEI_NOT_UTF8;
    if (first < 0xC2 || first > 0xF4) return 1;
    const size_t size = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    /* The range of the second byte rules out overlong forms and what is not a character. */
    const unsigned least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const unsigned most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    if (length == 1 || (unsigned char)text[1] < least || (unsigned char)text[1] > most) return 1;
    uint32_t code = (uint32_t)(first - marks[size]);
    for (size_t i = 1; i < size; i++) {
        if (i == length || !cei_utf8_continues(text[i])) return i;
        code = code << 6 | ((unsigned char)text[i] & 0x3Fu);
    }
    *character = code;
    return size;
}

size_t cei_utf8_encode(uint32_t character, char *text) {
    if (!cei_is_character(character)) character = CEI_REPLACEMENT;
    const size_t size = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        text[i] = (char)(0x80 | (character & 0x3F));
    text[0] = (char)(marks[size] | character);
    return size;
}

bool cei_utf8_is_valid(const char *text, size_t length) {
    uint32_t character = 0;
    for (size_t at = 0; at < length && character != CEI_NOT_UTF8;)
        at += cei_utf8_decode(text + at, length - at, &character);
    return character != CEI_NOT_UTF8;
}

size_t cei_utf8_mend(const char *text, size_t length, char *mended) {
    size_t size = 0;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        char unwanted[CEI_UTF8_LONGEST];
        at += cei_utf8_decode(text + at, length - at, &character);
        size += cei_utf8_encode(character, mended ? mended + size : unwanted);
    }
    return size;
}
