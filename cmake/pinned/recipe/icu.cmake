# Compiles in the part of ICU's data that finds graphemes, words and line breaks: the rules, and the
# dictionaries of the scripts that cannot be wrapped without one. That is a twentieth of the data. The
# dictionary of Chinese and Japanese words would double it, and those scripts wrap by rule.
# ICU's own filter would need a build for the host, so this reads the package itself.
set(rules "(char|word.*|line.*)\\.brk")
set(wanted "/(uemoji\\.icu|brkitr/(.*\\.res|${rules}|(burmese|khmer|lao|thai)dict\\.dict))$")
set(package icudt76l)
set(file "${SOURCE}/source/data/in/${package}.dat")

function(read_number offset size result)
  file(READ "${file}" bytes OFFSET ${offset} LIMIT ${size} HEX)
  string(REGEX MATCHALL .. bytes ${bytes})
  list(REVERSE bytes)
  list(JOIN bytes "" bytes)
  math(EXPR number 0x${bytes})
  set(${result} ${number} PARENT_SCOPE)
endfunction()

# After its header the package has a count, a pair of offsets for each item's name and content, the
# names in order, and the contents. The offsets start at the count.
function(find_content index result)
  math(EXPR entry "${table} + 8 * ${index} + 8")
  read_number(${entry} 4 offset)
  math(EXPR offset "${table} + ${offset}")
  set(${result} ${offset} PARENT_SCOPE)
endfunction()

read_number(0 2 table)
read_number(${table} 4 count)
find_content(0 names_end)
file(STRINGS "${file}" names LIMIT_INPUT ${names_end})
string(REGEX MATCHALL "${package}/[^;]+" names "${names}")
list(LENGTH names name_count)
if(NOT name_count EQUAL count)
  message(FATAL_ERROR "error: ICU's data has ${count} items, but ${name_count} names were read.")
endif()

set(output "${CMAKE_BINARY_DIR}/data.c")
file(WRITE "${output}" "#include <stdint.h>\n")
set(entries "")
set(index 0)
set(kept 0)
foreach(name IN LISTS names)
  math(EXPR next "${index} + 1")
  if(name MATCHES "${wanted}")
    find_content(${index} start)
    find_content(${next} end)
    math(EXPR size "${end} - ${start}")
    file(READ "${file}" words OFFSET ${start} LIMIT ${size} HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${words}")
    file(APPEND "${output}" "static _Alignas(16) const uint32_t item_${index}[] = {\n${words}};\n")
    string(APPEND entries "  {\"${name}\", item_${index}},\n")
    math(EXPR kept "${kept} + 1")
  endif()
  set(index ${next})
endforeach()

# ICU looks for this symbol. "ToCP" is its format for a table of pointers.
file(APPEND "${output}" "
const struct {
  uint16_t header_size;
  uint8_t magic[2];
  uint16_t info_size, reserved;
  uint8_t big_endian, charset, char_size, reserved_byte;
  uint8_t format[4], format_version[4], data_version[4], padding[8];
  uint32_t count, reserved_word;
  struct { const char *name; const void *content; } entries[${kept}];
} icudt76_dat = {
  32, {0xDA, 0x27}, 20, 0, 0, 0, 2, 0, {'T', 'o', 'C', 'P'}, {1}, {0}, {0}, ${kept}, 0, {
${entries}}};\n")

list(APPEND sources "${output}")
target_include_directories(library PRIVATE "${SOURCE}/source/common")
set_target_properties(library PROPERTIES C_STANDARD 11)
if(NOT MSVC)
  target_compile_options(library PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
endif()
