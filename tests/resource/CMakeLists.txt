add_subdirectory(image)
ce_add_test(handles)

foreach(name proxies upload_batches)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_easel)
  set_tests_properties(resource/${name} PROPERTIES LABELS one_thread)
endforeach()
ce_add_test(lifetime)
