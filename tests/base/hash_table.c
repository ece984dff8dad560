#include "support/test.h"

#include "base/hash_table.h"

enum {
    VALUES = 300,
    KEYS = 100
};

static uint64_t key_of(size_t value) {
    return value % KEYS + 1;
}

static cei_hash_link *find(const cei_hash_table *table, const bool *values, size_t value) {
    cei_hash_link *link = NULL;
    while ((link = cei_hash_find(table, key_of(value), link)) && link->value != &values[value])
        assert_int_equal(link->key, key_of(value));
    return link;
}

static void it_finds_what_was_added_and_not_removed_though_keys_repeat(void **state) {
    (void)state;
    cei_hash_table table = {0};
    bool present[VALUES] = {0};
    uint64_t seed = 1;
    size_t count = 0;
    for (int round = 0; round < 100000; round++) {
        const size_t value = test_random(&seed, VALUES);
        cei_hash_link *link = find(&table, present, value);
        assert_int_equal(link != NULL, present[value]);
        if (link) {
            cei_hash_remove(&table, link);
            count--;
        } else {
            assert_ok(cei_hash_reserve(&table, NULL, sizeof *link));
            link = cei_hash_add(&table, key_of(value));
            assert_null(link->value);
            link->value = &present[value];
            count++;
        }
        present[value] = !present[value];
    }
    assert_int_equal(table.count, count);
    for (const cei_hash_link *link = NULL; (link = cei_hash_next(&table, link)); count--)
        assert_true(*(const bool *)link->value);
    assert_int_equal(count, 0);
    ce_free(NULL, table.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_what_was_added_and_not_removed_though_keys_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
