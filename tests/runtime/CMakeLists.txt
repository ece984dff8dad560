foreach(name closing misuse motion order scheduler services slots stalls stress window)
  ce_add_test(${name})
endforeach()

ce_add_test(faults busy_game.c)
target_link_options(test_faults PRIVATE -Wl,--wrap=pthread_create)
