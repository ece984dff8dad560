/** @file
 * Named values, and inserting them into a template such as "{name} has {coins} coins".
 *
 * A template refers to a value as {name}. Write "{{" or "}}" for a literal brace. A value is always
 * plain text, so braces and markup inside it are not parsed. A name with no value, or a stray
 * brace, is left as it was typed, so a translator's mistake shows on the screen instead of ending
 * the game. */
#ifndef CE_TEXT_VALUE_H
#define CE_TEXT_VALUE_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** A named value. Write one as `{"name", player->name}` or `{"coins", .number = 12}`. */
typedef struct ce_text_value {
    const char *name; /**< The name, without braces. */
    const char *text; /**< UTF-8 text, or NULL to use `number`. */
    /** Formatted with ASCII digits and a decimal point, whatever the process's locale. */
    double number;
    int decimals; /**< The number of decimal places to round to, up to 15. */
} ce_text_value;

/** Fills a template with values, and writes the result to `text`, a buffer of `size` bytes. It does
 * not parse markup. Like snprintf(), it writes as much as fits plus a zero byte, and returns the
 * length of the whole result. It never splits a character. `text` may be NULL if `size` is zero,
 * and a NULL `pattern` counts as empty. If several values have the same name, the first is used.
 * Callable from any thread.
 *
 * If the template or a value's `text` contains right-to-left writing, each line of that value is
 * wrapped in the invisible isolates U+2068 and U+2069, unless the value is the whole template. This
 * stops a name in another script from reordering its sentence. In a right-to-left template, a
 * negative number is wrapped too, which keeps the minus sign on its left. */
size_t ce_text_fill(char *text, size_t size, const char *pattern, const ce_text_value *values,
                    size_t value_count);

CE_EXTERN_C_END

#endif
