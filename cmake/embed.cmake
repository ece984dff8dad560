# ce_embed(SYMBOL FILE [TARGET]) compiles FILE into TARGET, or else into the core library, as
#   const unsigned char SYMBOL[];   followed by a zero byte
#   const size_t SYMBOL_size;       which does not count that byte
# Run as a script, this file writes that source.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  file(WRITE "${OUTPUT}" "#include <stddef.h>
const unsigned char ${SYMBOL}[] = {\n${bytes}0};
const size_t ${SYMBOL}_size = sizeof ${SYMBOL} - 1;\n")
  return()
endif()

function(ce_embed symbol file)
  get_filename_component(input "${file}" ABSOLUTE)
  set(output "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DINPUT=${input}" "-DOUTPUT=${output}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${input}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  set(target ce)
  if(ARGC GREATER 2)
    set(target ${ARGV2})
  endif()
  target_sources(${target} PRIVATE "${output}")
endfunction()
