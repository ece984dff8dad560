#include "base/warnings.h"

#include "base/error.h"
#include "base/hash_table.h"

#include <string.h>

/* Whether the word is a value, such as -1.5e+06, 320x180, 40ms or nan, and not a name, such as
 * level2 or 1.ogg. */
static bool is_number(const char *word, size_t length) {
    if (*word == '-') word++, length--;
    if (length == 3 && (memcmp(word, "nan", 3) == 0 || memcmp(word, "inf", 3) == 0)) return true;
    if (length == 0 || *word < '0' || *word > '9') return false;
    for (size_t i = 1; i < length; i++) {
        const bool starts_extension = word[i - 1] == '.' && word[i] > '9';
        if (starts_extension || word[i] == '/' || word[i] == '_') return false;
    }
    return true;
}

/* A value that drifts must not fill the log, so numbers do not tell messages apart. Those within a
 * name or within quotes do, or the second file at fault would never be named. */
static uint64_t hash_without_numbers(const char *message) {
    uint64_t hash = 1;
    bool quoted = false;
    for (const char *at = message; *at;) {
        if (*at == '\'') quoted = !quoted && (at == message || at[-1] == ' ');
        const size_t word = strcspn(at, " '\",:;=()[]{}");
        const size_t length = word > 0 ? word : 1;
        if (quoted || !is_number(at, length)) hash = cei_hash_bytes(hash, at, length);
        at += length;
    }
    return hash;
}

void cei_log_once(cei_warnings *warnings, ce_log_level level, const char *line) {
    const uint64_t hash = hash_without_numbers(line);
    for (size_t i = 0; i < CEI_WARNING_LIMIT; i++) {
        uint64_t found = warnings->logged[i];
        if (found == 0 && atomic_compare_exchange_strong(&warnings->logged[i], &found, hash)) {
            ce_log(&warnings->logger, level, "%s", line);
            return;
        }
        if (found == hash) return;
    }
    if (!atomic_exchange(&warnings->overflowed, true))
        ce_log(&warnings->logger, CE_LOG_WARNING,
               "after %d different warnings, the rest are not logged", CEI_WARNING_LIMIT);
}

void cei_warn(cei_warnings *warnings, const char *format, ...) {
    char line[CE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cei_format_line(line, format, arguments);
    va_end(arguments);
    cei_log_once(warnings, CE_LOG_WARNING, line);
}
