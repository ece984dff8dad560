#include "base/problems.h"

ce_result cei_problems_report(cei_problems *problems, ce_result result) {
    if (result == CE_OK || result == CE_ERROR_MEMORY) return result;
    cei_error problem;
    cei_error_capture(&problem, result);
    const bool is_first = problems->count++ == 0;
    if (!problems->strict) {
        cei_log_once(&problems->warnings, CE_LOG_WARNING, problem.message);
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
