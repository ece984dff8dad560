# Each folder holds files that the release of its name wrote. Never change them.
ce_add_test(releases ../lantern/player.c)
target_link_libraries(test_releases PRIVATE lantern_game ce_test_programs)
target_include_directories(test_releases PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_compile_definitions(test_releases PRIVATE STORED="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(test_releases first_game lantern)
