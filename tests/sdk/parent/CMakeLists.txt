# A project that builds Cadence as a part of itself, from CADENCE_URL or else CADENCE_FOLDER, and
# fails to configure if that changes any of its settings. It names no version and no build type, and
# asks for shared libraries and an old C, since a careless subproject would override or obey those.
cmake_minimum_required(VERSION 3.22)
project(parent LANGUAGES C)
include(FetchContent)
set(BUILD_SHARED_LIBS ON)
set(CMAKE_C_STANDARD 99)

function(list_settings result)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^(CMAKE_|CPACK_|CTEST_|BUILD_|PROJECT_)")
  # The findings of find_package(Threads), and this function's own traces.
  list(FILTER names EXCLUDE REGEX "^CMAKE_(HAVE_|MATCH_|CURRENT_FUNCTION)")
  set(settings "")
  foreach(name IN LISTS names)
    if(NOT "${${name}}" STREQUAL "")
      list(APPEND settings "${name}=${${name}}")
    endif()
  endforeach()
  set(${result} "${settings}" PARENT_SCOPE)
endfunction()

list_settings(before)
if(CADENCE_URL)
  FetchContent_Declare(ce GIT_REPOSITORY "${CADENCE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(ce)
else()
  add_subdirectory("${CADENCE_FOLDER}" cadence)
endif()
list_settings(after)

set(lost "${before}")
list(REMOVE_ITEM lost ${after})
list(REMOVE_ITEM after ${before})
if(lost OR after)
  message(FATAL_ERROR "Cadence changed its parent's settings from \"${lost}\" to \"${after}\".")
endif()

foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
  get_target_property(imposed ce::ce INTERFACE_${property})
  # Only this, without which a game's recordings would not replay on other machines.
  list(FILTER imposed EXCLUDE REGEX "-ffp-contract=off>$")
  if(imposed)
    message(FATAL_ERROR "ce::ce imposes ${imposed} on what links it.")
  endif()
endforeach()

get_directory_property(folders DIRECTORY "${ce_SOURCE_DIR}" SUBDIRECTORIES)
list(FILTER folders EXCLUDE REGEX "/src/modules/[a-z]+$")
get_target_property(left_out ce::ui EXCLUDE_FROM_ALL)
if(NOT left_out OR NOT folders STREQUAL "${ce_SOURCE_DIR}/src")
  message(FATAL_ERROR "Cadence builds more than its library in a parent: ${folders}")
endif()

add_executable(game ../game.c)
target_link_libraries(game PRIVATE ce::ce)
ce_add_game(game ASSETS assets)
