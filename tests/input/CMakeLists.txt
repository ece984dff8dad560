ce_add_test(input)
