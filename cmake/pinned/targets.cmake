# Makes the target ce_pinned::NAME for a pinned library that is built.
include("${CMAKE_CURRENT_LIST_DIR}/build.cmake")

function(cei_find_pinned_archives folder result)
  cei_glob(files "${folder}/lib" *)
  set(found "")
  foreach(archive IN LISTS ARGN)
    set(matches "${files}")
    list(FILTER matches INCLUDE REGEX "/(lib)?${archive}(MD|MT|[-_]static)?\\.(a|lib)$")
    if(NOT matches)
      message(FATAL_ERROR "${folder} lacks the library ${archive}. Delete that folder to build it again.")
    endif()
    list(APPEND found ${matches})
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# A game is linked as C, which brings no C++ runtime. On Linux the static one keeps the game from
# depending on the version that the player has.
function(cei_get_cxx_runtime result)
  if(MSVC)
    set(${result} "" PARENT_SCOPE)
  elseif(APPLE OR (MINGW AND CMAKE_C_COMPILER_ID STREQUAL Clang))
    set(${result} -lc++ PARENT_SCOPE)
  else()
    set(${result} -l:libstdc++.a PARENT_SCOPE)
  endif()
endfunction()

# The global property CEI_PIN_LINKS_NAME lists all that the library puts on a link line, in order.
function(cei_import_pin name)
  if(TARGET ce_pinned::${name})
    return()
  endif()
  cei_read_pin(${name})
  cei_get_pin_folder(${name} folder)
  cei_find_pinned_archives("${folder}" links ${pin_ARCHIVES})
  foreach(used IN LISTS pin_USES)
    get_property(used_links GLOBAL PROPERTY CEI_PIN_LINKS_${used})
    list(APPEND links ${used_links})
  endforeach()
  if(pin_CXX)
    cei_get_cxx_runtime(runtime)
    list(APPEND links ${runtime})
  endif()
  set_property(GLOBAL PROPERTY CEI_PIN_LINKS_${name} "${links}")

  list(TRANSFORM pin_INCLUDES PREPEND "${folder}/include/")
  add_library(ce_pinned::${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(ce_pinned::${name} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${folder}/include;${pin_INCLUDES}"
    INTERFACE_COMPILE_DEFINITIONS "${pin_DEFINES}"
    INTERFACE_LINK_LIBRARIES "${links}")
  if(pin_NOTICE)
    cei_add_notice("${pin_TITLE}" "${folder}/notice.txt" ${pin_CREDIT})
  endif()
endfunction()
