# ce_add_game(<target> [ASSETS <folder> [DESTINATION <subfolder>]]...)
#
# Makes an executable target a game:
#
# - Each build keeps a copy of what <folder> holds beside the executable, or in <subfolder> there. A
#   relative <folder> starts at the current source folder.
# - The target <target>_pack writes pack/<target> in the build folder: the executable, its assets,
#   its shared libraries and their licence notices, to be run on another Linux machine.
cmake_policy(VERSION 3.22)

function(cei_check_assets folder subfolder)
  cmake_path(IS_PREFIX folder "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE holds_the_build)
  cmake_path(NORMAL_PATH subfolder)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "ce_add_game: there is no folder \"${folder}\".")
  elseif(holds_the_build)
    message(FATAL_ERROR "ce_add_game: \"${folder}\" holds the build folder, so it would be "
      "copied into itself. Keep the assets in a folder of their own.")
  elseif(subfolder MATCHES "^(/|\\.\\.(/|$))")
    message(FATAL_ERROR "ce_add_game: DESTINATION must be a subfolder of the executable's folder.")
  endif()
endfunction()

function(ce_add_game target)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "ce_add_game: there is no target \"${target}\". Call add_executable first.")
  endif()

  set(folders "")
  set(subfolders "")
  set(rest "${ARGN}")
  while(NOT rest STREQUAL "")
    if(NOT "${rest};" MATCHES "^ASSETS;([^;]+);(DESTINATION;([^;]+);)?(.*)")
      message(FATAL_ERROR
        "Usage: ce_add_game(<target> [ASSETS <folder> [DESTINATION <subfolder>]]...)")
    endif()
    set(folder "${CMAKE_MATCH_1}")
    set(subfolder "${CMAKE_MATCH_3}")
    string(REGEX REPLACE ";$" "" rest "${CMAKE_MATCH_4}")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cei_check_assets("${folder}" "${subfolder}")
    list(APPEND folders "${folder}")
    list(APPEND subfolders "./${subfolder}")
  endwhile()

  # The scripts read these from a file. On the command line, the target's folder would be a circular
  # dependency in a project that has policy CMP0112 unset.
  get_property(notices GLOBAL PROPERTY CEI_NOTICE_FOLDER)
  set(settings "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_game-$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${settings}" CONTENT "set(executable [==[$<TARGET_FILE:${target}>]==])
set(pack [==[${CMAKE_BINARY_DIR}/pack/${target}]==])
set(notices [==[${notices}]==])
set(asset_folders [==[${folders}]==])
set(asset_subfolders [==[${subfolders}]==])
set(CMAKE_OBJDUMP [==[${CMAKE_OBJDUMP}]==])\n")
  set(run "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" -P)

  if(folders)
    add_custom_target(${target}_assets
      COMMAND ${run} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ce-assets.cmake"
      COMMENT "Updating the assets of ${target}"
      VERBATIM)
    add_dependencies(${target} ${target}_assets)
  endif()

  add_custom_target(${target}_pack
    COMMAND ${run} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ce-pack.cmake"
    COMMENT "Packing ${target}"
    VERBATIM)
  add_dependencies(${target}_pack ${target})
endfunction()
