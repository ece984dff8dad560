add_library(ce_test_session STATIC session.c)
target_link_libraries(ce_test_session PUBLIC ce_test_support)

foreach(name replay_channel replay_disk replay_files replay_runs)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_session)
endforeach()
target_link_options(test_replay_channel PRIVATE -Wl,--wrap=ce_time_now)
target_link_options(test_replay_disk PRIVATE -Wl,--wrap=cei_file_append)

ce_add_test(replay_first_game)
target_link_libraries(test_replay_first_game PRIVATE ce_test_programs)
add_dependencies(test_replay_first_game first_game)
