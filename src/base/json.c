#include "base/json.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char *make_room(cei_json *json, size_t size) {
    if (json->result == CE_OK)
        json->result = CE_RESERVE(json->allocator, &json->text, json->text.count + size + 1);
    if (json->result != CE_OK) return NULL;
    json->text.count += size;
    return json->text.items + json->text.count - size;
}

void cei_json_add(cei_json *json, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = make_room(json, size);
    va_start(arguments, format);
    if (room) vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

void cei_json_add_string(cei_json *json, const char *string) {
    const size_t length = strlen(string);
    cei_json_add(json, "\"");
    for (size_t start = 0, end = 0; start < length; start = end) {
        uint32_t character = 0;
        end += cei_utf8_decode(string + start, length - start, &character);
        const bool is_bad = character == CEI_NOT_UTF8;
        if (is_bad || character < 0x20 || character == '"' || character == '\\') {
            cei_json_add(json, "\\u%04x", is_bad ? CEI_REPLACEMENT : (unsigned)character);
            continue;
        }
        char *room = make_room(json, end - start);
        if (room) memcpy(room, string + start, end - start);
    }
    cei_json_add(json, "\"");
}
