# Each folder holds files that the release of its name wrote. Never change them.
ce_add_test(releases)
target_link_libraries(test_releases PRIVATE ce_test_lantern)
target_compile_definitions(test_releases PRIVATE STORED="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(test_releases first_game lantern)

set(CE_LINUX_PROGRAMS "" CACHE PATH "A Linux build's bin folder, for the Windows tests to trade files with")
if(WIN32 AND CE_LINUX_PROGRAMS)
  ce_add_test(other_system)
  target_link_libraries(test_other_system PRIVATE ce_test_lantern)
  target_compile_definitions(test_other_system PRIVATE LINUX_PROGRAMS="${CE_LINUX_PROGRAMS}")
  add_dependencies(test_other_system first_game lantern)
endif()
