ce_add_test(game_tests)
ce_add_test(repeated_warnings)
target_link_libraries(test_repeated_warnings PRIVATE ce::audio ce::physics ce::ui)
