ce_add_test(error)
ce_add_test(numbers)
ce_add_test(utf8)
