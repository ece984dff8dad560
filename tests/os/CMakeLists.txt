ce_add_test(file)
