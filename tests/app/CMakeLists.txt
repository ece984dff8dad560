ce_add_test(flags)

# Builds of one game, which the test puts in each other's place during a run.
ce_add_test(live_code)
set(builds first second reordered larger no_entry)
if(NOT WIN32)
  list(APPEND builds undefined) # For Windows it would not link.
endif()
foreach(name IN LISTS builds)
  ce_add_live_code(test_live_code live_${name} live_game.c)
  string(TOUPPER ${name} macro)
  target_compile_definitions(live_${name} PRIVATE BUILD_${macro} NAME="${name}")
endforeach()
target_compile_definitions(test_live_code PRIVATE SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")

# The mistake: a library that links a static Cadence of its own.
add_library(live_own_copy MODULE live_game.c own_copy.c)
set_target_properties(live_own_copy PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_definitions(live_own_copy PRIVATE NAME="own copy")
target_link_libraries(live_own_copy PRIVATE ce::scene)
target_link_options(live_own_copy PRIVATE
  LINKER:--gc-sections $<IF:$<BOOL:${WIN32}>,-static,LINKER:--exclude-libs=ALL>)

ce_add_test(two_copies)
target_link_libraries(test_two_copies PRIVATE ce::scene)
target_compile_definitions(test_two_copies PRIVATE OWN_COPY="$<TARGET_FILE:live_own_copy>")
add_dependencies(test_two_copies live_own_copy)
