cmake_minimum_required(VERSION 3.22)

include(cmake/version.cmake)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(ce VERSION ${CE_VERSION} LANGUAGES C)
else()
  # CMake would make a VERSION here the version of a parent project that names none.
  project(ce LANGUAGES C)
endif()

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(CE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(CE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CE_BUILD_TESTS "Build the tests, which need CMocka, and the examples that they run" OFF)
option(CE_INSTALL "Make the rules that install the SDK" ${PROJECT_IS_TOP_LEVEL})
option(CE_WARNINGS_AS_ERRORS "Fail on a compiler warning in the library" OFF)
set(CE_SANITIZE "" CACHE STRING "Sanitizers for all that is built here, as -fsanitize= takes them")

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/notices.cmake)
include(cmake/ce-game.cmake)
if(CE_SANITIZE)
  include(cmake/sanitizers.cmake)
endif()

add_subdirectory(src)
include(cmake/modules.cmake)

if(PROJECT_IS_TOP_LEVEL OR NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

if(CE_BUILD_EXAMPLES OR CE_BUILD_TESTS)
  file(GLOB examples CONFIGURE_DEPENDS examples/*/CMakeLists.txt)
  foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endif()

if(CE_BUILD_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()

if(CE_INSTALL)
  include(cmake/install.cmake)
endif()

if(CE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
