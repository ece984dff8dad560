#include "input/pad_mappings.h"

#include <string.h>

/* GLFW's, so that a host's input source may hand the lines to that too. */
enum {
    LINE_LIMIT = 1023,
    NAME_LIMIT = 127
};

/* Takes the characters that are among `allowed` off the front, and returns how many they were. */
static size_t skip(cei_words *words, const char *allowed) {
    size_t count = 0;
    while (count < words->length && words->start[count] && strchr(allowed, words->start[count]))
        count++;
    *words = (cei_words){words->start + count, words->length - count};
    return count;
}

/* Such as b3, -a1, a2~ or h0.4. */
static bool is_source(cei_words words) {
    static const char digits[] = "0123456789";
    if (skip(&words, "+-") > 1) return false;
    const bool hat = words.length > 0 && words.start[0] == 'h';
    if (skip(&words, "abh") != 1 || !skip(&words, digits)) return false;
    if (hat && (skip(&words, ".") != 1 || !skip(&words, digits))) return false;
    return skip(&words, "~") <= 1 && words.length == 0;
}

/* Other fields, such as the platform, may have any value. */
static bool is_part_of_pad(cei_words name) {
    static const char *const parts[] = {"a",
                                        "b",
                                        "x",
                                        "y",
                                        "back",
                                        "start",
                                        "guide",
                                        "leftshoulder",
                                        "rightshoulder",
                                        "leftstick",
                                        "rightstick",
                                        "dpup",
                                        "dpright",
                                        "dpdown",
                                        "dpleft",
                                        "lefttrigger",
                                        "righttrigger",
                                        "leftx",
                                        "lefty",
                                        "rightx",
                                        "righty"};
    for (size_t i = 0; i < CE_COUNT_OF(parts); i++) {
        if (cei_words_equal(name, parts[i])) return true;
    }
    return false;
}

static void write_field(cei_string *lines, cei_words words, const char *end) {
    cei_string_add_words(lines, words);
    cei_string_add(lines, end);
}

static ce_result clean_line(cei_words line, cei_string *lines) {
    if (line.length >= LINE_LIMIT || memchr(line.start, 0, line.length))
        return ce_fail(CE_ERROR_FORMAT, "a mapping is text of less than %d bytes", LINE_LIMIT);
    const cei_words guid = cei_words_take(&line, ",");
    /* SDL's own drivers, which no other library has. */
    if (cei_words_equal(guid, "xinput") || cei_words_equal(guid, "default") ||
        cei_words_equal(guid, "hidapi"))
        return CE_OK;
    cei_words digits = guid;
    if (skip(&digits, "0123456789abcdefABCDEF") != 32 || digits.length > 0)
        return ce_fail(CE_ERROR_FORMAT, "'%.*s' is not a GUID of 32 hexadecimal digits",
                       CEI_QUOTE(guid));
    const cei_words name = cei_words_take(&line, ",");
    if (line.length == 0 || name.length > NAME_LIMIT)
        return ce_fail(
            CE_ERROR_FORMAT,
            "the GUID needs a name of up to %d bytes after it, and then fields such as a:b0",
            NAME_LIMIT);
    write_field(lines, guid, ",");
    write_field(lines, name, ",");
    while (line.length > 0) {
        const cei_words field = cei_words_take(&line, ",");
        cei_words value = field;
        const cei_words part = cei_words_take(&value, ":");
        const bool whole = value.start != NULL;
        value = cei_words_trim(value);
        if (field.length > 0 &&
            (!whole || (value.length > 0 && is_part_of_pad(part) && !is_source(value))))
            return ce_fail(CE_ERROR_FORMAT,
                           "'%.*s' is not a field such as a:b0, leftx:a0 or dpup:h0.1",
                           CEI_QUOTE(field));
        if (value.length == 0) continue;
        write_field(lines, part, ":");
        write_field(lines, value, ",");
    }
    cei_string_add(lines, "\n");
    return CE_OK;
}

ce_result cei_pad_mappings_clean(cei_words text, const char *path, cei_string *lines) {
    cei_string_add(lines, "");
    cei_words line;
    for (size_t number = 1; cei_words_take_line(&text, &line); number++) {
        line = cei_words_trim(line);
        if (line.length > 0 && line.start[0] != '#' && clean_line(line, lines) != CE_OK)
            return cei_fail_at_line(path, number);
    }
    return lines->result;
}
