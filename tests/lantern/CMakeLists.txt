add_library(ce_test_lantern STATIC player.c routes.c visit.c)
target_link_libraries(ce_test_lantern PUBLIC lantern_game ce_test_programs)
target_include_directories(ce_test_lantern PUBLIC "${PROJECT_SOURCE_DIR}/examples")

# The game looks for its font beside the executable, which here is a test's.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
file(CREATE_LINK ../../bin/assets "${PROJECT_BINARY_DIR}/tests/bin/assets" SYMBOLIC)

foreach(name lantern_playthrough lantern_visits)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_lantern)
  add_dependencies(test_${name} lantern)
endforeach()
set_tests_properties(lantern/lantern_visits PROPERTIES LABELS same_threads)

# On Linux, the tests of sound and of packs show the same.
if(WIN32)
  ce_add_test(lantern_installed)
  target_link_libraries(test_lantern_installed PRIVATE ce_test_lantern)
  target_link_options(test_lantern_installed PRIVATE LINKER:--wrap=ce_audio_create)
  add_dependencies(test_lantern_installed lantern)
endif()
