# Applies CE_SANITIZE to every target of this project, and to none of a parent's.
add_compile_options(-fsanitize=${CE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
add_link_options(-fsanitize=${CE_SANITIZE})

add_library(ce_sanitizer_setup OBJECT "${CMAKE_CURRENT_LIST_DIR}/sanitizer_setup.c")
link_libraries(
  "$<BUILD_INTERFACE:$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:ce_sanitizer_setup>>")
