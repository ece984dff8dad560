#include "support/test.h"

#include "base/error.h"

static void a_message_can_wrap_the_one_before(void **state) {
    ce_fail(CE_ERROR_IO, "the disk is full");
    assert_int_equal(ce_fail(CE_ERROR_FAILED, "saving: %s", ce_error_message()), CE_ERROR_FAILED);
    assert_string_equal(ce_error_message(), "saving: the disk is full");
}

static void a_message_is_one_line(void **state) {
    ce_fail(CE_ERROR_IO, "cannot read '%s'\n", "two\nlines\033[2J");
    assert_string_equal(ce_error_message(), "cannot read 'two lines [2J'");
}

static void a_long_message_keeps_its_cause_and_whole_characters(void **state) {
    char name[3001];
    for (size_t i = 0; i < 1000; i++) memcpy(name + 3 * i, "中", 4);
    for (int padding = 0; padding < 3; padding++) {
        ce_fail(CE_ERROR_IO, "cannot read %*s%s:%*s no such file", padding, "", name, padding, "");
        assert_in_range(strlen(ce_error_message()), 500, CE_MESSAGE_SIZE - 1);
        assert_contains(ce_error_message(), "cannot read");
        assert_contains(ce_error_message(), "中...中");
        assert_contains(ce_error_message(), "no such file");
    }
}

static void a_bare_code_does_not_take_the_message_of_another(void **state) {
    ce_fail(CE_ERROR_NOT_FOUND, "no saved game, which is fine");
    cei_error error;
    cei_error_capture(&error, CE_ERROR_FAILED);
    assert_string_equal(error.message, "CE_ERROR_FAILED");
}

static void fail_elsewhere(void *self) {
    ce_fail(CE_ERROR_IO, "theirs");
}

static void each_thread_has_its_own_message(void **state) {
    ce_fail(CE_ERROR_IO, "ours");
    ce_thread thread;
    assert_ok(ce_thread_start(&thread, "other", fail_elsewhere, NULL));
    ce_thread_join(&thread);
    assert_string_equal(ce_error_message(), "ours");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_can_wrap_the_one_before),
        cmocka_unit_test(a_message_is_one_line),
        cmocka_unit_test(a_long_message_keeps_its_cause_and_whole_characters),
        cmocka_unit_test(a_bare_code_does_not_take_the_message_of_another),
        cmocka_unit_test(each_thread_has_its_own_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
