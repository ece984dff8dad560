#include "support/test.h"

#include "base/slot_table.h"

typedef struct item {
    uint64_t handle;
    int value;
} item;

typedef CEI_SLOT_TABLE(item) item_table;

static uint64_t add(item_table *items, int value) {
    assert_ok(cei_slot_reserve(&items->table, NULL, sizeof(item)));
    const uint32_t index = cei_slot_add(&items->table);
    item *added = &items->items[index];
    added->value = value;
    return added->handle;
}

static void handles_name_their_items_until_they_end(void **state) {
    (void)state;
    item_table items = {0};
    uint64_t handles[40] = {0}, seed = 1;
    size_t live = 0;
    for (int round = 0; round < 200000; round++) {
        const int pick = (int)test_random(&seed, CE_COUNT_OF(handles));
        const uint64_t handle = handles[pick];
        const item *found = CEI_SLOT_FIND(&items, handle);
        if (found) {
            assert_int_equal(found->value, pick);
            cei_slot_remove(&items.table, cei_slot_index(handle));
            assert_false(CEI_SLOT_IS_LIVE(&items, cei_slot_index(handle)));
            assert_null(CEI_SLOT_FIND(&items, handle));
            live--;
        } else {
            handles[pick] = add(&items, pick);
            live++;
        }
        assert_int_equal(items.live, live);
    }
    assert_true(items.count <= CE_COUNT_OF(handles));
    ce_free(NULL, items.items);
}

static int compare(const void *a, const void *b) {
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

/* Enough tables for the tags to come round, among them some that wear a slot's range out. */
static void no_handle_is_given_twice_by_any_table(void **state) {
    (void)state;
    enum {
        COUNT = 200000
    };
    uint64_t *given = calloc(COUNT, sizeof *given);
    for (size_t count = 0, table = 0; count < COUNT; table++) {
        item_table items = {0};
        for (int uses = table % 5000 ? 1 : 3 * CEI_RANGE_GENERATIONS; uses-- && count < COUNT;) {
            given[count] = add(&items, 0);
            cei_slot_remove(&items.table, cei_slot_index(given[count++]));
        }
        assert_int_equal(items.count, 1);
        ce_free(NULL, items.items);
    }
    qsort(given, COUNT, sizeof *given, compare);
    for (size_t i = 0; i < COUNT; i++) assert_true(given[i] > (i ? given[i - 1] : 0));
    free(given);
}

static void a_refusal_says_why(void **state) {
    (void)state;
    item_table cups = {0}, plates = {0};
    const uint64_t cup = add(&cups, 1), plate = add(&plates, 2);
    cei_slot_remove(&cups.table, cei_slot_index(cup));
    assert_null(CEI_SLOT_FIND(&cups, plate));
    assert_null(CEI_SLOT_FIND(&plates, UINT64_C(0)));
    assert_fails(cei_slot_refuse(&cups.table, 0, "cup", "shelf"), CE_ERROR_NULL_HANDLE, "null");
    assert_fails(cei_slot_refuse(&cups.table, cup, "cup", "shelf"), CE_ERROR_STALE_HANDLE,
                 "the cup was destroyed");
    assert_fails(cei_slot_refuse(&cups.table, plate, "cup", "shelf"), CE_ERROR_FOREIGN_HANDLE,
                 "no cup of this shelf");
    ce_free(NULL, cups.items);
    ce_free(NULL, plates.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_name_their_items_until_they_end),
        cmocka_unit_test(no_handle_is_given_twice_by_any_table),
        cmocka_unit_test(a_refusal_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
