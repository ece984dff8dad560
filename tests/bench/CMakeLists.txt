add_library(ce_bench_support STATIC stopwatch.c swarm.c)
target_link_libraries(ce_bench_support PUBLIC ce::ce)
target_include_directories(ce_bench_support PUBLIC .)

foreach(name bench_labels bench_sprites bench_zones)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE ce_bench_support)
endforeach()

if(TARGET ce::scene)
  add_executable(bench_scene bench_scene.c)
  target_link_libraries(bench_scene PRIVATE ce::scene)
endif()

add_subdirectory(peers)
if(TARGET ce::assets)
  add_executable(bench_map bench_map.c)
  target_link_libraries(bench_map PRIVATE ce::assets)
endif()
