# The OpenGL renderer, its shaders and its loader. Paths start at src/.
set(gl_sources
  backend/gl/renderer.c backend/gl/sprites.c backend/gl/state.c backend/gl/stream.c
  backend/gl/textures.c)
ce_embed(cei_sprite_vertex_shader backend/gl/sprite.vert.glsl)
ce_embed(cei_sprite_fragment_shader backend/gl/sprite.frag.glsl)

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
