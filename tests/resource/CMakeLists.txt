add_subdirectory(image)
ce_add_test(handles)
