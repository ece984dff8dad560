pkg_check_modules(CE_PACKERS REQUIRED IMPORTED_TARGET zlib libzstd)
add_library(ce_test_assets STATIC describe.c samples.c shelf.c)
target_link_libraries(ce_test_assets PUBLIC ce_test_support ce::assets PkgConfig::CE_PACKERS)

foreach(name clips file_source map_content map_errors map_instance readers_fuzz sheets)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_assets)
endforeach()

foreach(name map_drawing sheet_drawing)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_assets ce_test_easel)
endforeach()

# These run map_view and sheet_view, and Tiled's own programs beside them.
add_library(ce_test_tiled STATIC tiled.c)
target_link_libraries(ce_test_tiled PUBLIC ce_test_assets ce_test_programs)
# A sanitizer slows them too much for more than every sixth map.
set(stride 1)
if(CE_SANITIZE)
  set(stride 6)
endif()
target_compile_definitions(ce_test_tiled PUBLIC STRIDE=${stride})
foreach(name tiled_examples tiled_exports tiled_features viewers)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_tiled)
  add_dependencies(test_${name} map_view sheet_view)
endforeach()

foreach(name clips map_errors readers_fuzz tiled_examples tiled_exports tiled_features)
  set_tests_properties(modules/assets/${name} PROPERTIES LABELS one_thread)
endforeach()

set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
add_custom_command(OUTPUT "${locales}/de_DE/LC_NUMERIC"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${locales}"
  COMMAND localedef -i de_DE -f ISO-8859-1 "${locales}/de_DE"
  VERBATIM)
target_sources(test_map_content PRIVATE "${locales}/de_DE/LC_NUMERIC")
target_compile_definitions(test_map_content PRIVATE LOCALES="${locales}")
