# Finds all that the build needs, and names every missing package in one error.
include("${CMAKE_CURRENT_LIST_DIR}/ce-libraries.cmake")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  "${CMAKE_CURRENT_LIST_DIR}/packages.txt")
set(missing "")

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
cei_find_libraries(link)
set(CE_LINK_LIBRARIES "${libraries}")
set(CE_LINK_MODULES "${modules}")
if(CE_BUILD_TESTS AND PKG_CONFIG_FOUND)
  cei_find_libraries(test)
endif()

find_path(CE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder of stb_image.h")
if(NOT CE_STB_INCLUDE_DIR)
  cei_report_missing(libstb-dev)
endif()

find_path(CE_CGLM_INCLUDE_DIR cglm/cglm.h DOC "The folder of cglm/cglm.h")
if(NOT CE_CGLM_INCLUDE_DIR)
  cei_report_missing(libcglm-dev)
endif()

# glad 1 has the same name and another command line. Neither tells its version.
find_program(CE_GLAD_PROGRAM glad DOC "The glad 2 program")
set(glad_help "")
if(CE_GLAD_PROGRAM)
  execute_process(COMMAND "${CE_GLAD_PROGRAM}" --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
endif()
if(NOT glad_help MATCHES "--merge")
  unset(CE_GLAD_PROGRAM CACHE)
  cei_report_missing(python3-glad)
endif()

find_file(CE_DEFAULT_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu truetype TTF
  NO_CMAKE_FIND_ROOT_PATH
  DOC "DejaVuSans.ttf, the font that is built in")
if(NOT EXISTS "${CE_DEFAULT_FONT}")
  cei_report_missing(fonts-dejavu-core)
endif()

if(missing)
  message(FATAL_ERROR "Cadence needs these, which were not found:\n${missing}")
endif()
