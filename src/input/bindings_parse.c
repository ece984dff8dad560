#include "input/bindings_text.h"

#include "base/ascii.h"
#include "input/actions.h"
#include "os/number.h"

#include <string.h>

static bool parse_number(cei_words words, double *number) {
    char text[32] = {0};
    if (words.length == 0 || words.length >= sizeof text) return false;
    memcpy(text, words.start, words.length);
    return cei_parse_number(text, number);
}

static ce_result parse_heading(cei_words line) {
    size_t digits = 0;
    while (digits < line.length && !cei_is_digit(line.start[digits])) digits++;
    double version = 0;
    if (!cei_words_spell(cei_words_trim((cei_words){line.start, digits}), "cadence bindings") ||
        !parse_number((cei_words){line.start + digits, line.length - digits}, &version) ||
        version < 1)
        return ce_fail(CE_ERROR_FORMAT, "the file must start with 'cadence bindings 1', not '%.*s'",
                       CEI_QUOTE(line));
    if (version == 1) return CE_OK;
    return ce_fail(CE_ERROR_FORMAT, "the file is of version %g, and this game reads only version 1",
                   version);
}

static ce_result parse_name(cei_words words, cei_bindings_entry *entry) {
    for (ce_direction direction = CE_DIRECTION_NEGATIVE; direction <= CE_DIRECTION_DOWN;
         direction++) {
        const size_t length = strlen(cei_direction_name(direction));
        if (words.length <= length) continue;
        const size_t at = words.length - length;
        const cei_words name = cei_words_trim((cei_words){words.start, at});
        if (name.length < at &&
            cei_words_equal((cei_words){words.start + at, length}, cei_direction_name(direction))) {
            entry->direction = direction;
            words = name;
            break;
        }
    }
    if (cei_action_name_check(words) != CE_OK)
        return ce_fail(CE_ERROR_FORMAT,
                       "'%.*s' is not an action's name, alone or before left, right, up, down, "
                       "negative or positive",
                       CEI_QUOTE(words));
    memcpy(entry->name, words.start, words.length);
    return CE_OK;
}

static ce_result parse_chord(cei_words chord, ce_binding *binding) {
    const cei_words all = chord;
    for (size_t count = 0; chord.start; count++) {
        if (count > CEI_CHORD_LIMIT)
            return ce_fail(CE_ERROR_FORMAT, "the chord '%.*s' has more than %d controls",
                           CEI_QUOTE(all), CEI_CHORD_LIMIT + 1);
        if (count > 0) binding->with[count - 1] = binding->control;
        const cei_words name = cei_words_take(&chord, "+");
        if (name.length == 0)
            return ce_fail(CE_ERROR_FORMAT, "a control is missing beside a '+' or a '*'; those two "
                                            "keys are called Keypad Add and Keypad Multiply");
        binding->control = cei_control_find(name);
        if (!binding->control)
            return ce_fail(CE_ERROR_FORMAT, "no key, button or stick is called '%.*s'",
                           CEI_QUOTE(name));
    }
    return CE_OK;
}

/* `after` is what follows the comma that ends it. */
static ce_result parse_scale(cei_words words, cei_words after, ce_binding *binding) {
    if (after.length > 0 && cei_is_digit(after.start[0]) && cei_is_digit(after.start[-2]))
        return ce_fail(
            CE_ERROR_FORMAT,
            "'%.*s,%c' is unclear: write a scale with a point, and a space after a comma",
            CEI_QUOTE(words), after.start[0]);
    double scale = 0;
    if (!parse_number(words, &scale) || scale < 0.0001 || scale > 10000)
        return ce_fail(CE_ERROR_FORMAT, "the scale '%.*s' is not a number from 0.0001 to 10000",
                       CEI_QUOTE(words));
    binding->scale = (float)scale;
    return CE_OK;
}

static ce_result parse_bindings(cei_words rest, cei_bindings_entry *entry) {
    rest = cei_words_trim(rest);
    if (cei_words_equal(rest, "none")) return CE_OK;
    while (rest.length > 0) {
        cei_words item = cei_words_take(&rest, ",");
        if (item.length == 0)
            return ce_fail(CE_ERROR_FORMAT,
                           "a control is missing before a ','; that key is called Comma");
        ce_binding binding = {.direction = entry->direction};
        CE_TRY(parse_chord(cei_words_take(&item, "*"), &binding));
        if (item.start) CE_TRY(parse_scale(cei_words_trim(item), rest, &binding));
        CE_TRY(
            cei_binding_list_add(&entry->bindings, cei_direction_kind(entry->direction), binding));
    }
    return CE_OK;
}

static ce_result parse_entry(cei_words line, size_t number, cei_entries *entries) {
    cei_bindings_entry entry = {.line = number};
    const cei_words name = cei_words_take(&line, "=:");
    if (!line.start)
        return ce_fail(CE_ERROR_FORMAT, "'%.*s' lacks the '=' of 'action = controls'",
                       CEI_QUOTE(name));
    CE_TRY(parse_name(name, &entry));
    CE_TRY(parse_bindings(line, &entry));
    const cei_bindings_entry *first = cei_entries_find(entries, entry.name, entry.direction);
    if (first && !cei_binding_list_equal(&first->bindings, &entry.bindings))
        return ce_fail(CE_ERROR_FORMAT,
                       "line %zu has other bindings for '%.*s': put all on one line", first->line,
                       CEI_QUOTE(name));
    if (entries->list.count == CEI_BINDINGS_ENTRY_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the file has more lines of bindings than the limit of %d",
                       CEI_BINDINGS_ENTRY_LIMIT);
    return cei_entries_add(entries, &entry);
}

ce_result cei_bindings_parse(cei_words text, const char *path, cei_entries *entries) {
    bool headed = false;
    cei_words line;
    for (size_t number = 1; cei_words_take_line(&text, &line); number++) {
        ce_result result = CE_OK;
        const bool binary = memchr(line.start, 0, line.length) != NULL;
        const cei_words content = cei_words_take(&line, "#");
        if (binary) {
            result = ce_fail(CE_ERROR_FORMAT, "it has a zero byte: save the file as UTF-8 text");
        } else if (content.length > 0) {
            result = headed ? parse_entry(content, number, entries) : parse_heading(content);
            headed = true;
        }
        if (result == CE_ERROR_MEMORY) return result;
        if (result != CE_OK) return cei_fail_at_line(path, number);
    }
    return CE_OK;
}
