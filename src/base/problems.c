#include "base/problems.h"

#include "base/hash_table.h"

#include <string.h>

/* A value that drifts must not fill the log, so numbers do not tell messages apart. Those within a
 * quoted name do, as in 'level2.tmx'. */
static uint64_t hash_without_numbers(const char *message) {
    uint64_t hash = 1;
    bool quoted = false;
    for (const char *at = message; *at;) {
        if (*at == '\'') quoted = !quoted && (at == message || at[-1] == ' ');
        if (!quoted && strchr("0123456789-", *at)) {
            at += strspn(at, "0123456789.e+-");
        } else {
            hash = cei_hash_bytes(hash, at++, 1);
        }
    }
    return hash;
}

void cei_problems_warn(cei_problems *problems, const char *message) {
    const uint64_t hash = hash_without_numbers(message);
    for (size_t i = 0; i < CEI_LOGGED_PROBLEM_LIMIT; i++) {
        uint64_t found = problems->logged[i];
        if (found == 0 && atomic_compare_exchange_strong(&problems->logged[i], &found, hash)) {
            ce_log(problems->logger, CE_LOG_WARNING, "%s", message);
            return;
        }
        if (found == hash) return;
    }
    if (!atomic_exchange(&problems->overflowed, true))
        ce_log(problems->logger, CE_LOG_WARNING,
               "after %d different problems, the rest are counted and not logged",
               CEI_LOGGED_PROBLEM_LIMIT);
}

ce_result cei_problems_report(cei_problems *problems, ce_result result) {
    if (result == CE_OK || result == CE_ERROR_MEMORY) return result;
    cei_error problem;
    cei_error_capture(&problem, result);
    const bool is_first = problems->count++ == 0;
    if (!problems->strict) {
        cei_problems_warn(problems, problem.message);
        return CE_OK;
    }
    if (is_first) {
        problems->first = problem;
        problems->has_first = true;
    }
    return result;
}

ce_result cei_problems_raise(cei_problems *problems) {
    return problems->has_first ? cei_error_raise(&problems->first) : CE_OK;
}
