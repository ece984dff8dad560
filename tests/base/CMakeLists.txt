ce_add_test(error)
