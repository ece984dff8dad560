# Gathers our licence and the notices of what is compiled into the library, for the SDK and for
# packed games. If one is not found the build goes on, and the script that both of those run fails.
function(cei_gather_notices)
  set(folder "${PROJECT_BINARY_DIR}/notices")
  set_property(GLOBAL PROPERTY CEI_NOTICE_FOLDER "${folder}")
  configure_file(LICENSE "${folder}/LICENSE" COPYONLY)

  set(check "")
  foreach(row IN LISTS ARGN)
    separate_arguments(packages UNIX_COMMAND "${row}")
    list(POP_FRONT packages name variable)
    find_file(${variable} NAMES copyright LICENSE LICENSE.txt
      PATHS /usr/share/doc /usr/share/licenses PATH_SUFFIXES ${packages}
      NO_DEFAULT_PATH DOC "The licence notice of ${name}")
    if(EXISTS "${${variable}}")
      configure_file("${${variable}}" "${folder}/${name}.txt" COPYONLY)
    else()
      string(APPEND check "message(FATAL_ERROR \"Cadence contains ${name}, whose licence notice \"
        \"was not found. Configure with -D${variable}=FILE.\")\n")
    endif()
  endforeach()
  file(WRITE "${folder}-check.cmake" "${check}")
endfunction()

# Each row is a name, the variable for its notice, and the system packages that may have that.
cei_gather_notices(
  "DejaVu CE_FONT_NOTICE fonts-dejavu-core dejavu-sans-fonts ttf-dejavu"
  "stb CE_STB_NOTICE libstb-dev stb_image-devel stb"
  "cglm CE_CGLM_NOTICE libcglm-dev cglm"
  "glad CE_GLAD_NOTICE python3-glad python3-glad2 glad")
