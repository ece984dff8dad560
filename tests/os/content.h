#ifndef TEST_OS_CONTENT_H
#define TEST_OS_CONTENT_H

#include "support/test.h"

static inline void assert_content(const char *path, const char *expected) {
    ce_bytes bytes;
    assert_ok(ce_file_read(NULL, path, 100, &bytes));
    assert_int_equal(bytes.size, strlen(expected));
    assert_string_equal((const char *)bytes.data, expected);
    ce_bytes_free(&bytes);
}

#endif
