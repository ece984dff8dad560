# ce_target_assets(<target> <folder> [DESTINATION <subfolder>])
#
# Keeps a copy of what <folder> holds beside the target's executable, or in <subfolder> there.
# Each build of the target copies the files that are new or changed, and removes the copies of those
# that are gone. A relative <folder> starts at the current source folder.
cmake_policy(VERSION 3.22)

# The build runs this file as a script, with the settings that the function writes.
if(CMAKE_SCRIPT_MODE_FILE)
  include("${SETTINGS}")
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${source}")
  file(GLOB_RECURSE names FOLLOW_SYMLINKS RELATIVE "${source}" "${pattern}/*")

  if(EXISTS "${SETTINGS}.copied")
    file(READ "${SETTINGS}.copied" copied)
    foreach(name IN LISTS copied)
      if(NOT EXISTS "${source}/${name}")
        file(REMOVE "${destination}/${name}")
      endif()
    endforeach()
  endif()

  foreach(name IN LISTS names)
    # Editors mark an open file with a link that leads nowhere.
    if(EXISTS "${source}/${name}")
      cmake_path(GET name PARENT_PATH folder)
      file(MAKE_DIRECTORY "${destination}/${folder}")
      file(COPY_FILE "${source}/${name}" "${destination}/${name}" ONLY_IF_DIFFERENT)
    endif()
  endforeach()
  file(WRITE "${SETTINGS}.copied" "${names}")
  return()
endif()

function(ce_target_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" DESTINATION "")
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  if(DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: ce_target_assets(<target> <folder> [DESTINATION <subfolder>])")
  elseif(NOT TARGET "${target}")
    message(FATAL_ERROR "ce_target_assets: there is no target \"${target}\".")
  elseif(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "ce_target_assets: there is no folder \"${folder}\".")
  elseif(IS_ABSOLUTE "${arg_DESTINATION}")
    message(FATAL_ERROR "ce_target_assets: DESTINATION must be relative to the executable.")
  endif()
  cmake_path(IS_PREFIX folder "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE holds_the_build)
  if(holds_the_build)
    message(FATAL_ERROR "ce_target_assets: \"${folder}\" holds the build folder, so it would be "
      "copied into itself. Keep the assets in a folder of their own.")
  endif()

  set(copier ${target}_assets)
  while(TARGET ${copier})
    string(APPEND copier _)
  endwhile()

  # On the command line, the target's folder would be a circular dependency in a project that has
  # policy CMP0112 unset.
  set(settings "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${copier}-$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${settings}" CONTENT "set(source [==[${folder}]==])
set(destination [==[$<TARGET_FILE_DIR:${target}>/${arg_DESTINATION}]==])\n")
  add_custom_target(${copier}
    COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Updating the assets of ${target}"
    VERBATIM)
  add_dependencies(${target} ${copier})
endfunction()
