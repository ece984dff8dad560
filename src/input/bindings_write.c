#include "input/bindings_text.h"

#include "os/number.h"

#include <stdio.h>
#include <string.h>

static const char heading[] =
    "cadence bindings 1\n"
    "# action = control, control, ...   Keys are named for their place on a US keyboard.\n"
    "# Ctrl+S is a chord, 'Wheel Up * 2' has a scale, and 'none' unbinds an action.\n"
    "# An action that has no line here has its defaults.\n\n";

/* The locale may have another decimal mark, and of several bytes. */
static void use_decimal_point(char *number) {
    char *mark = number + strspn(number, "0123456789");
    const char *fraction = mark + strcspn(mark, "0123456789");
    if (*mark == '\0') return;
    *mark = '.';
    memmove(mark + 1, fraction, strlen(fraction) + 1);
}

/* With the fewest digits that read back the same. No scale needs an exponent. */
static void write_scale(cei_string *string, float scale) {
    char number[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(number, sizeof number, "%.*g", digits, (double)scale);
        use_decimal_point(number);
        double read = 0;
        if (cei_parse_number(number, &read) && (float)read == scale) break;
    }
    cei_string_add(string, " * ");
    cei_string_add(string, number);
}

static void write_entry(cei_string *string, const cei_bindings_entry *entry) {
    cei_string_add(string, entry->name);
    if (entry->direction) cei_string_add(string, " ");
    cei_string_add(string, cei_direction_name(entry->direction));
    cei_string_add(string, entry->bindings.count ? " = " : " = none");
    for (size_t i = 0; i < entry->bindings.count; i++) {
        const ce_binding *binding = &entry->bindings.items[i];
        if (i > 0) cei_string_add(string, ", ");
        for (int held = 0; held < cei_chord_length(binding); held++) {
            cei_string_add(string, ce_control_name(binding->with[held]));
            cei_string_add(string, "+");
        }
        cei_string_add(string, ce_control_name(binding->control));
        if (binding->scale != 1) write_scale(string, binding->scale);
    }
}

/* `had` is the line's entry, or NULL. */
static void rewrite_line(cei_string *string, cei_words line, const cei_bindings_entry *had,
                         const cei_entries *wanted) {
    const cei_bindings_entry *entry =
        had ? cei_entries_find(wanted, had->name, had->direction) : NULL;
    if (entry && !cei_binding_list_equal(&entry->bindings, &had->bindings)) {
        write_entry(string, entry);
        cei_words_take(&line, "#");
        if (line.start) cei_string_add(string, " #");
    }
    cei_string_add_words(string, line);
    cei_string_add(string, "\n");
}

void cei_bindings_write(cei_string *string, cei_words old, const cei_entries *old_entries,
                        const cei_entries *wanted) {
    bool headed = false;
    size_t next = 0;
    cei_words line;
    for (size_t number = 1; cei_words_take_line(&old, &line); number++) {
        const bool is_entry =
            next < old_entries->list.count && old_entries->list.items[next].line == number;
        rewrite_line(string, line, is_entry ? &old_entries->list.items[next++] : NULL, wanted);
        headed |= cei_words_take(&line, "#").length > 0;
    }
    if (!headed) cei_string_add(string, heading);
    for (size_t i = 0; i < wanted->list.count; i++) {
        const cei_bindings_entry *entry = &wanted->list.items[i];
        if (cei_entries_find(old_entries, entry->name, entry->direction)) continue;
        write_entry(string, entry);
        cei_string_add(string, "\n");
    }
}
