# Each folder lists its own C files and shaders. NAME.vert.glsl becomes cei_NAME_vertex_shader, and
# NAME.frag.glsl becomes cei_NAME_fragment_shader.
set(sources "")
set(all_shaders "")
foreach(folder common lights particles screen)
  include(${folder}/sources.cmake)
  list(TRANSFORM files PREPEND ${folder}/)
  list(TRANSFORM shaders PREPEND ${folder}/)
  list(APPEND sources ${files})
  list(APPEND all_shaders ${shaders})
endforeach()

ce_add_module(fx USES assets SOURCES ${sources})
if(NOT TARGET ce_fx)
  return()
endif()

foreach(shader IN LISTS all_shaders)
  get_filename_component(name ${shader} NAME)
  string(REPLACE .vert.glsl _vertex_shader name ${name})
  string(REPLACE .frag.glsl _fragment_shader name ${name})
  ce_embed(cei_${name} ${shader} ce_fx)
endforeach()
