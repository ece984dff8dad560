foreach(name blocking deadlock dispatch jobs joins shutdown)
  ce_add_test(${name})
endforeach()
