ce_add_test(error)
ce_add_test(numbers)
ce_add_test(utf8)
ce_add_test(slot_table)
