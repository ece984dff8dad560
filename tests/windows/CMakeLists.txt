add_executable(subject WIN32 subject.c)
target_link_libraries(subject PRIVATE ce::ce)

foreach(name held_window paths process_ends)
  ce_add_test(${name})
endforeach()
target_link_libraries(test_paths PRIVATE ce::assets)
add_dependencies(test_process_ends subject)

# Every public header compiles after all of windows.h, and leaves it able to compile.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
  "${PROJECT_SOURCE_DIR}/include/*.h")
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
string(JOIN "" headers ${headers})
file(CONFIGURE OUTPUT after.c CONTENT "#include <windows.h>\n${headers}")
file(CONFIGURE OUTPUT before.c CONTENT "${headers}#include <windows.h>\n")
add_library(beside_windows_h OBJECT
  "${CMAKE_CURRENT_BINARY_DIR}/after.c" "${CMAKE_CURRENT_BINARY_DIR}/before.c")
target_link_libraries(beside_windows_h PRIVATE ce::ce)
target_compile_options(beside_windows_h PRIVATE -Wall -Werror)
