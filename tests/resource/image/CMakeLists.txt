add_library(ce_test_image_sample STATIC sample.c)
target_link_libraries(ce_test_image_sample PUBLIC ce_test_support)
ce_use_libraries(ce_test_image_sample libturbojpeg zlib)

foreach(name bmp editing image jpeg png tga)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_image_sample)
endforeach()
