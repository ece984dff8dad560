foreach(name camera_rig closing misuse motion order problems profile scheduler services slots stalls window)
  ce_add_test(${name})
endforeach()

add_library(ce_test_module_game STATIC module_game.c)
list(TRANSFORM CE_MODULES PREPEND ce:: OUTPUT_VARIABLE modules)
target_link_libraries(ce_test_module_game PUBLIC ce_test_support ${modules})

ce_add_test(faults busy_game.c)
target_link_libraries(test_faults PRIVATE ce_test_module_game ce_test_thread_gate)
ce_add_test(stress)
target_link_libraries(test_stress PRIVATE ce_test_module_game)

ce_add_test(reports)
ce_use_libraries(test_reports jansson)

# On a system clock of the test's own, so that no result depends on how busy the machine is.
ce_add_test(bottlenecks)
target_link_options(test_bottlenecks PRIVATE -Wl,--wrap=ce_time_now)
ce_add_test(game_clock)

ce_add_test(editor)
target_link_libraries(test_editor PRIVATE ce::physics ce_test_programs)
