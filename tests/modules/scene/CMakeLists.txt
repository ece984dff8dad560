add_library(ce_test_theatre STATIC props.c theatre.c)
target_link_libraries(ce_test_theatre PUBLIC ce_test_support ce::scene m)

foreach(name animation camera clips drawing driving maps pixels runs travel tree)
  ce_add_test(scene_${name})
  target_link_libraries(test_scene_${name} PRIVATE ce_test_theatre)
endforeach()

foreach(name animation camera clips drawing driving travel tree)
  set_tests_properties(modules/scene/scene_${name} PROPERTIES LABELS one_thread)
endforeach()

# With an asset store.
foreach(name assets odd_values)
  ce_add_test(scene_${name})
  target_link_libraries(test_scene_${name} PRIVATE ce_test_depot ce::scene)
endforeach()
target_compile_definitions(test_scene_assets PRIVATE
  FONT="${PROJECT_SOURCE_DIR}/examples/hot_reload/assets/blocks.ttf")
