add_library(ce_test_theatre STATIC theatre.c)
target_link_libraries(ce_test_theatre PUBLIC ce_test_support ce::scene m)

foreach(name animation camera drawing driving pixels runs travel tree)
  ce_add_test(scene_${name})
  target_link_libraries(test_scene_${name} PRIVATE ce_test_theatre)
endforeach()

foreach(name animation camera drawing driving travel tree)
  set_tests_properties(modules/scene/scene_${name} PROPERTIES LABELS one_thread)
endforeach()
