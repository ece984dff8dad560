add_library(ce_test_easel STATIC easel.c)
target_link_libraries(ce_test_easel PUBLIC ce_test_support)

ce_add_test(compile_log)

# Each test runs on the persistent path, and with Mesa cut down to plain OpenGL 3.3.
foreach(name canvases hosting materials meshes ordering sampling shaders shapes sprites targets)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_easel)
  ce_run_test(backend/${name}_plain test_${name})
  set_tests_properties(backend/${name}_plain PROPERTIES LABELS same_threads ENVIRONMENT
    "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage")
endforeach()
