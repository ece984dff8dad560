foreach(name camera graph refusals triangulate)
  ce_add_test(${name})
endforeach()
