add_library(ce_test_horde STATIC player.c)
target_link_libraries(ce_test_horde PUBLIC horde_game ce_test_support)
target_include_directories(ce_test_horde PUBLIC "${PROJECT_SOURCE_DIR}/examples")
target_compile_definitions(ce_test_horde PUBLIC
  HORDE_ASSETS="${PROJECT_SOURCE_DIR}/examples/horde/assets"
  SHORT_NIGHT="../../../tests/horde/short_night.json")

foreach(name horde_playthrough horde_visits)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_horde)
endforeach()
set_tests_properties(horde/horde_visits PROPERTIES LABELS same_threads)
