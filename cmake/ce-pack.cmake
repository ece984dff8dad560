# Packs a game. The build runs this as a script with the SETTINGS that ce_add_game() writes.
cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/ce-page.cmake")

# File names are UTF-8, and the archiver refuses those under the C locale of a bare container.
if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
  set(ENV{LC_ALL} C.UTF-8)
endif()

# Only a build from source has this: an SDK with a notice missing cannot be installed.
include("${notices}-check.cmake" OPTIONAL)
if(config MATCHES "^(Debug)?$")
  message(NOTICE "This build is not optimised. For players, configure with -DCMAKE_BUILD_TYPE=Release.")
endif()

# Removes ImGui's notice unless one of the programs has the name of ImGui's default window. CMake
# cannot list all that a target links: it hides the private libraries of a static library.
function(check_imgui_notice)
  foreach(program IN LISTS ARGN)
    file(STRINGS "${program}" found REGEX "Debug##Default" LIMIT_COUNT 1 LENGTH_MINIMUM 14)
    if(NOT found STREQUAL "")
      return()
    endif()
  endforeach()
  file(REMOVE "${pack}/licenses/ce/ImGui.txt")
endfunction()

file(REMOVE_RECURSE "${pack}")
file(COPY "${notices}/" DESTINATION "${pack}/licenses/ce")
if(system STREQUAL Emscripten)
  cmake_path(REMOVE_EXTENSION executable LAST_ONLY OUTPUT_VARIABLE stem)
  file(COPY "${stem}.js" "${stem}.wasm" DESTINATION "${pack}")
  if(threads)
    file(COPY "${stem}_threads.js" "${stem}_threads.wasm" DESTINATION "${pack}")
  endif()
  check_imgui_notice("${stem}.wasm")
  write_page("${pack}" index.html)

  # Sites such as itch.io look for index.html at the top of the archive.
  set(archive "${pack}" ${version} web.zip)
  list(JOIN archive - archive)
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${pack}")
  file(GLOB names RELATIVE "${pack}" "${pattern}/*")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf "${archive}" --format=zip -- ${names}
    WORKING_DIRECTORY "${pack}" COMMAND_ERROR_IS_FATAL ANY)
  message(STATUS "Packed ${pack} and ${archive}")
  return()
endif()

set(asset_subfolders "${packed_subfolders}")
copy_assets("${pack}" "${SETTINGS}.packed")
if(EXISTS "${pack}/.ce-archive")
  # The library looks for this name beside the executable.
  execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf ../assets.ce.zip --format=zip .
    WORKING_DIRECTORY "${pack}/.ce-archive" COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE_RECURSE "${pack}/.ce-archive")
endif()
file(COPY "${executable}" ${dlls} ${live_code} DESTINATION "${pack}")
cmake_path(GET executable FILENAME packed)
set(packed "${pack}/${packed}")
if(strip)
  foreach(binary IN LISTS executable cadence_dll live_code)
    cmake_path(GET binary FILENAME name)
    execute_process(COMMAND "${strip}" "${pack}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endif()
check_imgui_notice("${packed}" ${dlls} ${live_code})
if(system STREQUAL Linux)
  include("${CMAKE_CURRENT_LIST_DIR}/ce-pack-libraries.cmake")
endif()

# A zip file would lose the executable's permission to run, which only Windows does not need.
string(TOLOWER "${system}" system)
set(archive "${pack}" ${version} ${system})
list(JOIN archive - archive)
if(system STREQUAL windows)
  string(APPEND archive .zip)
  set(command cf "${archive}" --format=zip)
else()
  string(APPEND archive .tar.gz)
  set(command czf "${archive}")
endif()
cmake_path(GET pack PARENT_PATH folder)
cmake_path(GET pack FILENAME name)
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar ${command} -- "${name}"
  WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Packed ${pack} and ${archive}")
