add_library(ce_test_playground STATIC playground.c)
target_link_libraries(ce_test_playground PUBLIC ce_test_support ce::physics)

foreach(name bodies character character_random contacts joints misuse motion queries scale terrain timing)
  ce_add_test(physics_${name})
  target_link_libraries(test_physics_${name} PRIVATE ce_test_playground)
  if(NOT name MATCHES "misuse|scale|timing")
    target_link_libraries(test_physics_${name} PRIVATE ce_test_one_thread)
    set_tests_properties(modules/physics/physics_${name} PROPERTIES LABELS one_thread)
  endif()
endforeach()

ce_add_test(physics_example)
target_link_libraries(test_physics_example PRIVATE ce_test_programs)
add_dependencies(test_physics_example physics)

# With scenes, sheets and maps.
foreach(name bits drawing game maps rollback scene snapshots)
  ce_add_test(physics_${name})
  target_link_libraries(test_physics_${name} PRIVATE ce_test_theatre ce::physics)
endforeach()
target_sources(test_physics_bits PRIVATE circus.c)
target_sources(test_physics_rollback PRIVATE circus.c)
target_sources(test_physics_snapshots PRIVATE circus.c)
# A sanitizer slows whole runs too much for all the steps.
set(steps 10000)
if(CE_SANITIZE)
  set(steps 1000)
endif()
target_compile_definitions(test_physics_game PRIVATE STEPS=${steps})

ce_add_test(root_motion_example)
target_link_libraries(test_root_motion_example PRIVATE ce_test_programs)
add_dependencies(test_root_motion_example root_motion)

ce_add_test(rewind_example)
target_link_libraries(test_rewind_example PRIVATE ce_test_programs)
add_dependencies(test_rewind_example rewind)

ce_add_test(physics_runs)
target_link_libraries(test_physics_runs PRIVATE ce_test_depot ce::physics ce::ui)
