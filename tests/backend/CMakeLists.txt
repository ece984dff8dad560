add_library(ce_test_easel STATIC easel.c)
target_link_libraries(ce_test_easel PUBLIC ce_test_support)

ce_add_test(compile_log)
if(NOT WIN32)
  ce_add_test(opengl_es)
  target_link_libraries(test_opengl_es PRIVATE ce_test_easel)
endif()

# Each test runs on the persistent path, with Mesa cut down to plain OpenGL 3.3, and on OpenGL ES
# 3.0, which the backends fall back to when Mesa offers too old an OpenGL.
set(plain MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
  MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage)
set(es MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0
  MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage)
foreach(name canvases hosting materials meshes mixtures ordering placement sampling
    shaders shapes sprites targets)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_easel)
  foreach(path plain es)
    if(path STREQUAL "es" AND (WIN32 OR name STREQUAL "hosting"))
      continue()
    endif()
    ce_run_test(backend/${name}_${path} test_${name})
    set_tests_properties(backend/${name}_${path} PROPERTIES LABELS same_threads ENVIRONMENT "${${path}}")
  endforeach()
endforeach()
