ce_add_test(camera)
