ce_add_test(deadlock)
ce_add_test(dispatch)
ce_add_test(jobs)
