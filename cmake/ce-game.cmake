# ce_add_game(<target> [NAME <name>] [VERSION <version>] [ICON <png>] [PAGE <html>]
#             [ASSETS <folder> [DESTINATION <subfolder>] [ARCHIVE]]...)
#
# Makes an executable target a game:
#
# - Each build keeps a copy of what <folder> holds beside the executable, or in <subfolder> there.
#   Relative paths start at the current source folder.
# - On Windows it has no console window, and carries the name, the version and the icon. The name is
#   the target's by default, and the version the project's. If Cadence is a DLL, each build copies that
#   beside the executable.
# - For the web, each build writes <target>.html, with the name and the icon, and the assets go in one
#   file. PAGE is a page of the game's own. If CE_WEB_THREADS is on, the game is also linked with
#   threads, which its page uses where it can.
# - The target <target>_pack writes pack/<target> in the build folder, and an archive beside it: the
#   executable, its assets and the licence notices, to be run on another machine. There the folders
#   that have ARCHIVE are in one zip file, which the game reads in their place.
cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/ce-live-code.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ce-web.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ce-windows.cmake")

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

# Sets `result` to the width of a PNG file that can be an icon.
function(cei_measure_icon file result)
  if(NOT EXISTS "${file}" OR IS_DIRECTORY "${file}")
    message(FATAL_ERROR "ce_add_game: there is no icon \"${file}\".")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" header LIMIT 24 HEX)
  if(NOT header MATCHES "^89504e470d0a1a0a0000000d49484452(........)(........)$")
    message(FATAL_ERROR "ce_add_game: the icon \"${file}\" is not a PNG file.")
  endif()
  math(EXPR width 0x${CMAKE_MATCH_1})
  math(EXPR height 0x${CMAKE_MATCH_2})
  if(NOT width EQUAL height OR width GREATER 256)
    message(FATAL_ERROR "ce_add_game: the icon \"${file}\" has ${width}x${height} pixels. It must "
      "be square, and at most 256x256.")
  endif()
  set(${result} ${width} PARENT_SCOPE)
endfunction()

function(ce_add_game target)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "ce_add_game: there is no target \"${target}\". Call add_executable first.")
  endif()

  set(NAME "${target}")
  set(VERSION "${PROJECT_VERSION}")
  set(ICON "")
  set(PAGE "")
  set(folders "")
  set(subfolders "")
  set(packed_subfolders "")
  set(rest "${ARGN}")
  while(NOT rest STREQUAL "")
    if("${rest};" MATCHES "^(NAME|VERSION|ICON|PAGE);([^;]+);(.*)")
      set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
      string(REGEX REPLACE ";$" "" rest "${CMAKE_MATCH_3}")
    elseif("${rest};" MATCHES "^ASSETS;([^;]+);(DESTINATION;([^;]+);)?(ARCHIVE;)?(.*)")
      set(folder "${CMAKE_MATCH_1}")
      set(subfolder "${CMAKE_MATCH_3}")
      if(CMAKE_MATCH_4)
        list(APPEND packed_subfolders ".ce-archive/${subfolder}")
      else()
        list(APPEND packed_subfolders "./${subfolder}")
      endif()
      string(REGEX REPLACE ";$" "" rest "${CMAKE_MATCH_5}")
      cmake_path(ABSOLUTE_PATH folder NORMALIZE)
      cei_check_assets("${folder}" "${subfolder}")
      list(APPEND folders "${folder}")
      list(APPEND subfolders "./${subfolder}")
    else()
      message(FATAL_ERROR "Usage: ce_add_game(<target> [NAME <name>] [VERSION <version>] "
        "[ICON <png>] [PAGE <html>] [ASSETS <folder> [DESTINATION <subfolder>] [ARCHIVE]]...)")
    endif()
  endwhile()

  # These are checked on every system, so that the first build for Windows brings no surprise.
  if(NOT VERSION MATCHES "^([0-9][-+.0-9A-Za-z]*)?$")
    message(FATAL_ERROR "ce_add_game: the VERSION \"${VERSION}\" is not like 1.2 or 1.2.3-beta.")
  endif()
  set(icon_side 0)
  if(ICON)
    cmake_path(ABSOLUTE_PATH ICON NORMALIZE)
    cei_measure_icon("${ICON}" icon_side)
  endif()
  if(PAGE)
    cmake_path(ABSOLUTE_PATH PAGE NORMALIZE)
    cei_check_page("${PAGE}")
  endif()

  if(WIN32)
    cei_make_windows_game(${target} "${NAME}" "${VERSION}" "${ICON}" ${icon_side})
  endif()
  if(NOT MSVC AND NOT APPLE AND NOT EMSCRIPTEN)
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
  endif()

  set(packs "${CMAKE_BINARY_DIR}/pack")
  if(CE_PACK_FOLDER)
    cmake_path(ABSOLUTE_PATH CE_PACK_FOLDER BASE_DIRECTORY "${CMAKE_BINARY_DIR}" OUTPUT_VARIABLE packs)
  endif()

  # The scripts read these from a file. On the command line, the target's folder would be a circular
  # dependency in a project that has policy CMP0112 unset.
  get_property(notices GLOBAL PROPERTY CEI_NOTICE_FOLDER)
  get_property(web GLOBAL PROPERTY CEI_WEB_FOLDER)
  # If the package was found in another folder, ce::ce cannot be seen from here.
  get_property(dll GLOBAL PROPERTY CEI_DLL)
  set(settings "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_game-$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${settings}" CONTENT "set(executable [==[$<TARGET_FILE:${target}>]==])
set(pack [==[${packs}/${target}]==])
set(version [==[${VERSION}]==])
set(system [==[${CMAKE_SYSTEM_NAME}]==])
set(config [==[$<CONFIG>]==])
set(dlls [==[$<TARGET_RUNTIME_DLLS:${target}>]==])
set(cadence_dll [==[${dll}]==])
set(lock [==[${CMAKE_BINARY_DIR}/CMakeFiles/ce.lock]==])
set(live_code [==[$<GENEX_EVAL:$<TARGET_PROPERTY:${target},CEI_LIVE_FILES>>]==])
set(strip [==[${CMAKE_STRIP}]==])
set(notices [==[${notices}]==])
set(asset_folders [==[${folders}]==])
set(asset_subfolders [==[${subfolders}]==])
set(packed_subfolders [==[${packed_subfolders}]==])
set(title [==[${NAME}]==])
set(icon [==[${ICON}]==])
set(page [==[${PAGE}]==])
set(web [==[${web}]==])
set(threads [==[${CE_WEB_THREADS}]==])
set(CMAKE_OBJDUMP [==[${CMAKE_OBJDUMP}]==])\n")
  set(run "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" -P)

  if(EMSCRIPTEN)
    cei_make_web_game(${target} ${run})
  elseif(folders OR dll)
    add_custom_target(${target}_assets
      COMMAND ${run} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ce-assets.cmake"
      COMMENT "Updating the assets of ${target}"
      VERBATIM)
    add_dependencies(${target} ${target}_assets)
    if(dll AND TARGET ce_shared)
      add_dependencies(${target}_assets ce_shared)
    endif()
  endif()

  add_custom_target(${target}_pack
    COMMAND ${run} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ce-pack.cmake"
    COMMENT "Packing ${target}"
    VERBATIM)
  get_property(live_code TARGET ${target} PROPERTY CEI_LIVE_CODE)
  add_dependencies(${target}_pack ${target} ${live_code})
  if(EMSCRIPTEN AND CE_WEB_THREADS)
    add_dependencies(${target}_pack ${target}_threads)
  endif()
endfunction()
