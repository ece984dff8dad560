add_library(ce STATIC)
add_library(ce::ce ALIAS ce)
include(sources.cmake)

set_target_properties(ce PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
target_include_directories(ce PUBLIC "${PROJECT_SOURCE_DIR}/include" PRIVATE .)
target_include_directories(ce SYSTEM PRIVATE "${CE_STB_INCLUDE_DIR}" "${CE_CGLM_INCLUDE_DIR}")
target_compile_options(ce PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic)
target_link_libraries(ce PRIVATE PkgConfig::CE_SYSTEM Threads::Threads PUBLIC m)
