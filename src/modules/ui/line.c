#include "modules/ui/line.h"

#include <string.h>

static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};

ce_result cei_ui_append(const ce_allocator *allocator, cei_ui_chars *chars, const char *bytes,
                        size_t size) {
    CE_TRY(CE_RESERVE(allocator, chars, chars->count + size + 1));
    memcpy(chars->items + chars->count, bytes, size);
    chars->count += size;
    chars->items[chars->count] = 0;
    return CE_OK;
}

static size_t size_of(uint32_t character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
}

size_t cei_ui_decode(const char *text, uint32_t *character) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t size = 4;
    while (bytes[0] < leads[size]) size--;
    uint32_t code = (uint32_t)(bytes[0] - leads[size]);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    if (size_of(code) != size || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return 0;
    *character = code;
    return size;
}

void cei_ui_encode(uint32_t character, char text[5]) {
    const size_t size = size_of(character);
    text[size] = 0;
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        text[i] = (char)(0x80 | (character & 0x3F));
    text[0] = (char)(leads[size] | character);
}

static bool separates(uint32_t character) {
    return (character >= '\t' && character <= '\r') || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || separates(character);
}

void cei_ui_mend_line(char *text) {
    while (*text) {
        uint32_t character = 0;
        const size_t size = cei_ui_decode(text, &character);
        if (size == 0) {
            *text++ = '?';
            continue;
        }
        if (is_control(character)) memset(text, ' ', size);
        text += size;
    }
}

ce_result cei_ui_make_line(const ce_allocator *allocator, const char *text, size_t limit,
                           cei_ui_chars *line) {
    line->count = 0;
    bool apart = false;
    while (*text && line->count <= limit) {
        uint32_t character = 0;
        const size_t size = cei_ui_decode(text, &character);
        apart |= separates(character) && line->count > 0;
        if (!is_control(character) && character != 0xFEFF) {
            if (apart) CE_TRY(cei_ui_append(allocator, line, " ", 1));
            CE_TRY(cei_ui_append(allocator, line, text, size));
            apart = false;
        }
        text += size ? size : 1;
    }
    return CE_OK;
}
