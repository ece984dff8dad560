# Packs the shared libraries that a Linux game links, with their notices. ce-pack.cmake includes it.
# A game on the pinned libraries has only those that it brings itself, such as a shop's SDK, and
# Cadence if that is shared.

# A process holds one library of a name, so a packed one would also serve the host's drivers, which
# may need a newer one. These belong to the host, and are left out with all that only they need.
set(host_libraries
  "^ld[-.6]" "^lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\\.so"
  "^lib(stdc\\+\\+|gcc_s)\\.so"
  "^lib(EGL|GL|OpenGL|glapi|gbm|drm|vulkan|nvidia)"
  "^lib(X11|Xau|Xdmcp|Xext|Xfixes|xcb|wayland)[-.]")

# The host's drivers load these too, or they read the host's configuration and plug-ins, or one of
# those needs them. But a host may lack them, so they are packed and used only where it does.
set(shared_libraries
  z zstd lzma bz2 expat xml2 ffi bsd md
  fontconfig freetype png16 "brotli[a-z]+" "glib-2\\.0" pcre2-8
  asound "pulse[a-z]*" "pipewire-[0-9.]+" jack dbus-1 systemd udev)
list(JOIN shared_libraries "|" shared_libraries)

# Copies a program or a library. A RUNPATH serves only the file that has it, so each gets its own.
# The host's loader turns $LIB into its name for the folder of libraries, such as lib64.
function(pack_binary file folder)
  cmake_path(GET file FILENAME name)
  file(MAKE_DIRECTORY "${folder}")
  if(NOT file STREQUAL "${folder}/${name}")
    file(COPY_FILE "${file}" "${folder}/${name}")
  endif()
  file(CHMOD "${folder}/${name}" PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(lib "${pack}/lib")
  cmake_path(RELATIVE_PATH lib BASE_DIRECTORY "${folder}")
  string(REGEX REPLACE "/\\.$" "" lib "$ORIGIN/${lib}")
  execute_process(
    COMMAND "${patchelf}" --set-rpath "${lib}:/$LIB:/usr/$LIB:${lib}/fallback" "${folder}/${name}"
    COMMAND_ERROR_IS_FATAL ANY)
  set(binaries ${binaries} "${folder}/${name}" PARENT_SCOPE)
endfunction()

# Sets `owners` to dpkg's lines of "PACKAGE: FILE" for the libraries. It may know a file of /usr/lib
# by its old name in /lib. Elsewhere than Debian and its kin, there are none.
function(find_owners)
  set(paths "")
  foreach(library IN LISTS libraries)
    file(REAL_PATH "${library}" path)
    string(REGEX REPLACE "^/usr/" "/" old_path "${path}")
    list(APPEND paths "${path}" "${old_path}")
  endforeach()
  execute_process(COMMAND dpkg-query --search ${paths} OUTPUT_VARIABLE owners ERROR_QUIET)
  set(owners "\n${owners}" PARENT_SCOPE)
endfunction()

# Gives libNAME.so the file licenses/libNAME.txt, unless the game's assets did. Cadence's own are
# in licenses/ce.
function(pack_notice library)
  cmake_path(GET library FILENAME name)
  string(REGEX REPLACE "\\.so(\\..*)?$" ".txt" notice "licenses/${name}")
  if(EXISTS "${pack}/${notice}" OR name MATCHES "^libce\\.so")
    return()
  endif()

  file(REAL_PATH "${library}" path)
  string(REGEX REPLACE "^/usr/" "/" path "${path}")
  string(REGEX REPLACE "[][()+*?.^$|\\]" "\\\\\\0" path "${path}")
  string(REGEX MATCH "\n(([^ :,]+)[^ ,]*): (/usr)?${path}\n" owner "${owners}")
  set(package "${CMAKE_MATCH_1}")
  set(copyright "/usr/share/doc/${CMAKE_MATCH_2}/copyright")
  if(NOT owner OR NOT EXISTS "${copyright}")
    message(WARNING "There is no licence notice for ${name}. Add it to the assets as ${notice}.")
    return()
  endif()

  execute_process(
    COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}" "${package}"
    OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  cmake_host_system_information(RESULT system QUERY DISTRIB_PRETTY_NAME)
  file(READ "${copyright}" text)
  file(WRITE "${pack}/${notice}"
    "${name} was built from the source package ${source} of ${system}.\n\n${text}")
endfunction()

# Debian's notices point to the full texts of the common licences.
function(pack_common_licences)
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${pack}")
  file(GLOB_RECURSE files "${pattern}/licenses/*.txt")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" paths "${text}")
    foreach(path IN LISTS paths)
      if(EXISTS "${path}")
        file(COPY "${path}" DESTINATION "${pack}/licenses/common" FOLLOW_SYMLINK_CHAIN)
      endif()
    endforeach()
  endforeach()
endfunction()

function(pack_libraries)
  find_program(patchelf patchelf)
  if(NOT patchelf)
    message(FATAL_ERROR "Packing a game that links shared libraries needs PatchELF (on Debian and "
      "Ubuntu: patchelf).")
  endif()
  find_owners()
  pack_binary("${packed}" "${pack}")
  foreach(library IN LISTS libraries)
    if(library MATCHES "/lib(${shared_libraries})\\.so[^/]*$")
      pack_binary("${library}" "${pack}/lib/fallback")
    else()
      pack_binary("${library}" "${pack}/lib")
    endif()
    pack_notice("${library}")
  endforeach()
  pack_common_licences()
  set(binaries "${binaries}" PARENT_SCOPE)
endfunction()

set(binaries "${packed}")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${executable}"
  RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES ${host_libraries})
if(libraries)
  pack_libraries()
endif()
if(libraries MATCHES "/libicudata\\.so")
  message(NOTICE "This Cadence was built on the system's libraries, so they are packed too. With an "
    "SDK on the pinned ones (./dev sdk linux), the game is one small program.")
endif()

execute_process(COMMAND "${CMAKE_OBJDUMP}" -p ${binaries}
  OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "GLIBC_[0-9.]+" versions "${headers}")
list(SORT versions COMPARE NATURAL)
list(POP_BACK versions newest)
string(REPLACE GLIBC_ "glibc " newest "${newest}")
message(STATUS "The game needs ${newest} or later")
