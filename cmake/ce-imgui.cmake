# The targets for Dear ImGui. The build and the installed SDK both use this file.

# ce::imgui and ce::inspector add a C++ source from `folder` to the target that links them, so that
# it is compiled with that target's ImGui. Further arguments go to add_library.
function(cei_add_imgui_adapter folder)
  if(NOT TARGET ce::imgui)
    add_library(ce::imgui INTERFACE IMPORTED ${ARGN})
    target_sources(ce::imgui INTERFACE "${folder}/ce_imgui.cpp")
    target_link_libraries(ce::imgui INTERFACE ce::ce)
  endif()
  if(TARGET ce::physics AND NOT TARGET ce::inspector)
    add_library(ce::inspector INTERFACE IMPORTED ${ARGN})
    target_sources(ce::inspector INTERFACE "${folder}/ce_inspector.cpp")
    target_link_libraries(ce::inspector INTERFACE ce::imgui ce::physics)
  endif()
endfunction()

# ce::dear_imgui is the pinned ImGui, built in `folder`, for a game that has none of its own.
function(cei_add_dear_imgui folder archive defines)
  if(NOT TARGET ce::dear_imgui)
    add_library(ce::dear_imgui STATIC IMPORTED ${ARGN})
    set_target_properties(ce::dear_imgui PROPERTIES IMPORTED_LOCATION "${folder}/lib/${archive}"
      INTERFACE_INCLUDE_DIRECTORIES "${folder}/include" INTERFACE_COMPILE_DEFINITIONS "${defines}")
  endif()
endfunction()
