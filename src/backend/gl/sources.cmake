# The OpenGL renderer and its shaders. Paths start at src/.
set(gl_sources
  api.c batches.c compile_log.c conversions.c geometry.c masks.c passes.c pipelines.c programs.c
  reads.c renderer.c rows.c shaders.c state.c stream.c textures.c timers.c vertices.c)
list(TRANSFORM gl_sources PREPEND backend/gl/)
target_sources(ce PRIVATE ${gl_sources})
foreach(name mesh quad)
  ce_embed(cei_${name}_vertex_shader backend/gl/${name}.vert.glsl)
  ce_embed(cei_${name}_fragment_shader backend/gl/${name}.frag.glsl)
endforeach()
foreach(name mask mesh mesh_model quad)
  ce_embed(cei_${name}_prelude backend/gl/${name}.glsl)
endforeach()

if(NOT CE_PINNED)
  set(CE_GLAD_INCLUDE_DIR "${PROJECT_BINARY_DIR}/generated/glad/include")
  add_custom_command(OUTPUT "${CE_GLAD_INCLUDE_DIR}/glad/gl.h"
    COMMAND "${CE_GLAD_PROGRAM}" --quiet --reproducible --out-path "${CE_GLAD_INCLUDE_DIR}/.."
      --api gl:core=3.3 --extensions GL_KHR_debug c --header-only
    VERBATIM)
  target_sources(ce PRIVATE "${CE_GLAD_INCLUDE_DIR}/glad/gl.h")
endif()
target_include_directories(ce SYSTEM PRIVATE "${CE_GLAD_INCLUDE_DIR}")
