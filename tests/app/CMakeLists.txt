ce_add_test(flags)
