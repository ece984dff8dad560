pkg_check_modules(CE_CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

add_subdirectory(support)

# ce_add_test(NAME [SOURCE...]) builds NAME.c as a CMocka program and registers it as FOLDER/NAME.
function(ce_add_test name)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}/tests" "${CMAKE_CURRENT_SOURCE_DIR}")
  add_executable(test_${name} ${name}.c ${ARGN})
  target_link_libraries(test_${name} PRIVATE ce_test_support)
  add_test(NAME ${folder}/${name} COMMAND test_${name})
  set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 180)
endfunction()

add_subdirectory(base)
add_subdirectory(os)
add_subdirectory(resource)
add_subdirectory(text)
add_subdirectory(programs)
add_subdirectory(sdk)
