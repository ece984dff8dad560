# Copies a game's assets beside its executable. The build runs this as a script with the SETTINGS
# that ce_add_game() writes, and the other scripts include it for its functions.
cmake_policy(VERSION 3.22)
include("${SETTINGS}")

# Lists the files of the game's asset folders, and their paths from the executable's folder.
function(list_assets originals_result copies_result)
  set(originals "")
  set(copies "")
  foreach(source subfolder IN ZIP_LISTS asset_folders asset_subfolders)
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${source}")
    file(GLOB_RECURSE names FOLLOW_SYMLINKS RELATIVE "${source}" "${pattern}/*")
    foreach(name IN LISTS names)
      # Editors mark an open file with a link that leads nowhere.
      if(EXISTS "${source}/${name}")
        list(APPEND originals "${source}/${name}")
        list(APPEND copies "${subfolder}/${name}")
      endif()
    endforeach()
  endforeach()
  set(${originals_result} "${originals}" PARENT_SCOPE)
  set(${copies_result} "${copies}" PARENT_SCOPE)
endfunction()

# Brings `destination` up to date with the game's asset folders. The file `record` lists the copies,
# so that those of deleted assets are removed and nothing else is.
function(copy_assets destination record)
  list_assets(originals copies)
  if(EXISTS "${record}")
    file(READ "${record}" gone)
    list(REMOVE_ITEM gone "" ${copies})
    foreach(copy IN LISTS gone)
      file(REMOVE "${destination}/${copy}")
    endforeach()
  endif()

  foreach(original copy IN ZIP_LISTS originals copies)
    cmake_path(GET copy PARENT_PATH folder)
    file(MAKE_DIRECTORY "${destination}/${folder}")
    file(COPY_FILE "${original}" "${destination}/${copy}" ONLY_IF_DIFFERENT)
  endforeach()
  file(WRITE "${record}" "${copies}")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  cmake_path(GET executable PARENT_PATH folder)
  copy_assets("${folder}" "${SETTINGS}.copied")
  if(cadence_dll)
    # Games that share a folder would otherwise write it at the same time.
    file(LOCK "${lock}")
    file(COPY "${cadence_dll}" DESTINATION "${folder}")
  endif()
endif()
