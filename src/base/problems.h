/* Problems of content or of a computed value, which a game survives. Any thread may call all of it.
 */
#ifndef CEI_BASE_PROBLEMS_H
#define CEI_BASE_PROBLEMS_H

#include "base/error.h"
#include "base/warnings.h"

/* Set the logger of `warnings`, and `strict`, in a zeroed one. It takes no lock and never
 * allocates. */
typedef struct cei_problems {
    cei_warnings warnings;
    bool strict;
    _Atomic uint64_t count;
    atomic_bool has_first; /* When strict. */
    cei_error first;
} cei_problems;

/* As ce_report_problem(). */
ce_result cei_problems_report(cei_problems *problems, ce_result result);

/* The first problem if they are strict, which becomes the thread's failure, or else CE_OK. */
ce_result cei_problems_raise(cei_problems *problems);

/* Whether the code alone shows that files or sizes are to blame, and not the program or the
 * machine. */
static inline bool cei_blames_content(ce_result result) {
    return result == CE_ERROR_LIMIT || result == CE_ERROR_NOT_FOUND || result == CE_ERROR_IO ||
           result == CE_ERROR_FORMAT;
}

/* The same for a call that takes values which a game may have computed. */
static inline bool cei_blames_values(ce_result result) {
    return result == CE_ERROR_ARGUMENT || cei_blames_content(result);
}

#endif
