#include "backend/gl/compile_log.h"

#include "support/test.h"

static void each_driver_s_first_error_gives_its_line(void **state) {
    (void)state;
    static const struct {
        const char *log;
        long line;
        const char *text;
    } cases[] = {
        {"0:3(1): warning: unused\n0:12(5): error: `x' undeclared\n0:13(1): error: more\n", 12,
         "error: `x' undeclared"},
        {"0:7(1): preprocessor error: Unterminated #if\n", 7,
         "preprocessor error: Unterminated #if"},
        {"0(41) : error C1503: undefined variable \"x\"\n", 41,
         "error C1503: undefined variable \"x\""},
        {"WARNING: 0:1: hm\r\nERROR: 0:9: 'x' : undeclared\r\n", 9, "'x' : undeclared"},
        {"Fragment info\n-------------\n(0) : error C3002: call to undefined function\n", 0,
         "(0) : error C3002: call to undefined function"},
        {"error: unresolved reference\n", 0, "error: unresolved reference"},
        {"", 0, ""},
    };
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const cei_gl_complaint complaint = cei_gl_first_complaint(cases[i].log);
        assert_int_equal(complaint.line, cases[i].line);
        assert_int_equal(complaint.length, strlen(cases[i].text));
        assert_memory_equal(complaint.text, cases[i].text, complaint.length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_driver_s_first_error_gives_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
