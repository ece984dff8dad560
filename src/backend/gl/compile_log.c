/* Each driver gives a string's number and then a line's, in a form of its own:
 *
 *   0:12(5): error: ...         Mesa
 *   0(12) : error C0000: ...    NVIDIA
 *   ERROR: 0:12: ...            AMD, Intel and Apple
 */
#include "backend/gl/compile_log.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static const char *first_error(const char *log) {
    const char *error = strstr(log, "ERROR:");
    if (!error) error = strstr(log, " error");
    if (!error) return log + strspn(log, " \r\n");
    while (error > log && error[-1] != '\n') error--;
    return error;
}

cei_gl_complaint cei_gl_first_complaint(const char *log) {
    cei_gl_complaint complaint = {.text = first_error(log)};
    const char *string = complaint.text + (strncmp(complaint.text, "ERROR: ", 7) == 0 ? 7 : 0);
    const char *mark = string + strspn(string, DIGITS);
    if (mark > string && (*mark == ':' || *mark == '(') && strspn(mark + 1, DIGITS) > 0) {
        char *end = NULL;
        complaint.line = strtol(mark + 1, &end, 10);
        end += strspn(end, "()" DIGITS);
        complaint.text = end + strspn(end, " :");
    }
    complaint.length = (int)strcspn(complaint.text, "\r\n");
    return complaint;
}
