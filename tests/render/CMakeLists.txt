foreach(name backlog batching blank_descs camera graph odd_values refusals triangulate)
  ce_add_test(${name})
endforeach()
