# What the core and every module share.
function(cei_set_up_library target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON
    # The sources have private names and compile definitions of their own.
    UNITY_BUILD OFF)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # Position-independent code would otherwise stop GCC from inlining any function that is not static.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic)
  if(CE_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

add_library(ce STATIC)
add_library(ce::ce ALIAS ce)
include(sources.cmake)
cei_set_up_library(ce)
target_include_directories(ce PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(ce SYSTEM PRIVATE "${CE_STB_INCLUDE_DIR}" "${CE_CGLM_INCLUDE_DIR}")
target_link_libraries(ce PRIVATE ${CE_LINK_LIBRARIES} Threads::Threads PUBLIC m)
if(CE_SANITIZE)
  target_link_options(ce INTERFACE -fsanitize=${CE_SANITIZE})
endif()
