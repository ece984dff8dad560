# The OpenGL renderer, its shaders and its loader. Paths start at src/.
set(gl_sources
  batches.c compile_log.c geometry.c passes.c pipelines.c programs.c reads.c renderer.c state.c
  stream.c textures.c timers.c)
list(TRANSFORM gl_sources PREPEND backend/gl/)
foreach(name mesh shape sprite)
  ce_embed(cei_${name}_vertex_shader backend/gl/${name}.vert.glsl)
  ce_embed(cei_${name}_fragment_shader backend/gl/${name}.frag.glsl)
endforeach()
ce_embed(cei_mesh_prelude backend/gl/mesh.glsl)

# With --mx the loader keeps its functions in a struct, and exports only the two symbols that are
# renamed here. A host's own glad therefore links beside it.
set(glad "${PROJECT_BINARY_DIR}/generated/glad")
add_custom_command(
  OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
  COMMAND "${CE_GLAD_PROGRAM}" --quiet --reproducible --out-path "${glad}" --api gl:core=3.3
    --extensions GL_ARB_buffer_storage,GL_KHR_debug c --mx
  DEPENDS "${CMAKE_CURRENT_LIST_FILE}"
  VERBATIM)
target_sources(ce PRIVATE ${gl_sources} "${glad}/src/gl.c" "${glad}/include/glad/gl.h")
target_include_directories(ce SYSTEM PRIVATE "${glad}/include")
set_source_files_properties(${gl_sources} "${glad}/src/gl.c" PROPERTIES COMPILE_DEFINITIONS
  "gladLoadGLContext=cei_glad_load;gladLoadGLContextUserPtr=cei_glad_load_with")
set_source_files_properties("${glad}/src/gl.c" PROPERTIES COMPILE_OPTIONS -w)
