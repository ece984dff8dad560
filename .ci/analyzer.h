/* clang-tidy reads this before each file. Its analyzer cannot see that ce_fail() returns the code
 * that it was given, and would follow paths on which a function fails with CE_OK. */
#include <ce/result.h>

static inline ce_result analyzer_first(ce_result first, ce_result second) {
    (void)second;
    return first;
}

#define ce_fail(result, ...) analyzer_first(result, ce_fail(result, __VA_ARGS__))
