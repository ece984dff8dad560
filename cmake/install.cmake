# The SDK and its archive. No installed file holds an absolute path, so the SDK can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staging "${PROJECT_BINARY_DIR}/sdk")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ce")
set(licence_folder "${CMAKE_INSTALL_DATADIR}/licenses/ce")

set(library ce)
if(CEI_SHARED)
  set(library ce_shared)
endif()
install(TARGETS ${library} EXPORT ce-targets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ce TYPE INCLUDE FILES_MATCHING PATTERN "*.h")
install(EXPORT ce-targets NAMESPACE ce:: DESTINATION "${package_folder}")

# A project that asks for an earlier version gets this one. The changelog has any upgrade step.
write_basic_package_version_file("${staging}/ce-config-version.cmake"
  VERSION ${CE_VERSION} COMPATIBILITY SameMajorVersion)
install(FILES "${staging}/ce-config.cmake" "${staging}/ce-config-version.cmake"
  cmake/ce-assets.cmake cmake/ce-exports.cmake cmake/ce-game.cmake cmake/ce-libraries.cmake
  cmake/ce-live-code.cmake cmake/ce-pack.cmake
  cmake/ce-pack-libraries.cmake cmake/ce-page.cmake cmake/ce-web.cmake cmake/ce-windows.cmake
  cmake/packages.txt
  DESTINATION "${package_folder}")
if(MINGW)
  install(FILES cmake/toolchains/windows.cmake DESTINATION "${package_folder}/toolchains")
elseif(EMSCRIPTEN)
  install(FILES cmake/toolchains/web.cmake DESTINATION "${package_folder}/toolchains")
  install(DIRECTORY src/backend/web DESTINATION "${package_folder}"
    FILES_MATCHING REGEX "\\.(js|html|css)$")
endif()

# Installs the pinned libraries among those that `target` links, but not their headers. It sets
# `pinned_flags` for pkg-config, and adds code that makes their targets to `pinned_targets`.
function(cei_install_pins target)
  set(pinned_flags "")
  get_target_property(linked ${target} LINK_LIBRARIES)
  list(FILTER linked INCLUDE REGEX "^ce_pinned::")
  foreach(library IN LISTS linked)
    string(REPLACE ce_pinned:: "" name ${library})
    get_property(links GLOBAL PROPERTY CEI_PIN_LINKS_${name})
    set(archives "${links}")
    list(FILTER archives EXCLUDE REGEX "^-")
    install(FILES ${archives} DESTINATION "${CMAKE_INSTALL_LIBDIR}/ce")
    # pkgconf splits a plain path at its spaces.
    list(TRANSFORM links REPLACE "^.*/" "-l:" OUTPUT_VARIABLE flags)
    list(APPEND pinned_flags "-L\${libdir}/ce" ${flags})
    list(TRANSFORM links REPLACE "^.*/" "\${libdir}/ce/")
    string(APPEND pinned_targets "cei_import_pinned(${library} \"${links}\")\n  ")
  endforeach()
  set(pinned_flags "${pinned_flags}" PARENT_SCOPE)
  set(pinned_targets "${pinned_targets}" PARENT_SCOPE)
endfunction()

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_includedir)

# `modules` are the pkg-config modules that it requires, and flags that start with -l.
function(cei_install_pkg_config name pc_library modules)
  set(flags "${modules}")
  list(FILTER flags INCLUDE REGEX "^-")
  list(FILTER modules EXCLUDE REGEX "^-")
  list(PREPEND flags ${pc_library} ${pinned_flags})
  list(JOIN flags " " pc_library)
  list(JOIN modules ", " pc_requires)
  string(REPLACE ">=" " >= " pc_requires "${pc_requires}")
  configure_file(cmake/ce.pc.in "${staging}/${name}.pc" @ONLY)
  install(FILES "${staging}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

set(pinned_targets "")
set(pinned_flags "")
set(pc_flags -ffp-contract=off)
if(CEI_SHARED)
  string(APPEND pc_flags " -DCE_NO_INLINE")
  cei_install_pkg_config(ce ce -lm)
else()
  get_target_property(system_flags ce LINK_LIBRARIES)
  list(FILTER system_flags INCLUDE REGEX "^[a-z0-9_]+$")
  list(TRANSFORM system_flags PREPEND -l)
  if(NOT WIN32)
    list(APPEND system_flags -pthread)
  endif()
  cei_install_pins(ce)
  cei_install_pkg_config(ce ce "${CE_LINK_MODULES};${CE_GRAPHICS_LIBRARIES};${system_flags}")
endif()

# Each module has files of its own, so that a game needs the libraries of only those that it links.
set(module_uses "")
foreach(name IN LISTS CE_MODULES)
  install(TARGETS ${library}_${name} EXPORT ce-${name}-targets)
  install(EXPORT ce-${name}-targets NAMESPACE ce:: DESTINATION "${package_folder}")
  if(CEI_SHARED)
    cei_install_pkg_config(ce-${name} ce ce)
    continue()
  endif()
  get_target_property(uses ce_${name} CE_USES)
  get_target_property(pc_requires ce_${name} CE_PKG_CONFIG_MODULES)
  string(APPEND module_uses "set(${name}_uses ${uses})\n  ")
  list(TRANSFORM uses PREPEND ce-)
  list(PREPEND pc_requires ${uses} ce)
  cei_install_pins(ce_${name})
  cei_install_pkg_config(ce-${name} ce_${name} "${pc_requires}")
endforeach()
install(FILES cmake/ce-imgui.cmake DESTINATION "${package_folder}")
install(DIRECTORY src/imgui/ DESTINATION "${CMAKE_INSTALL_DATADIR}/ce/imgui")
if(TARGET ce::dear_imgui)
  install(DIRECTORY "${CEI_IMGUI_FOLDER}/include" "${CEI_IMGUI_FOLDER}/lib"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/ce/imgui")
endif()
file(RELATIVE_PATH imgui_from_package
  "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/ce" "${CMAKE_INSTALL_FULL_DATADIR}/ce/imgui")
file(RELATIVE_PATH licences_from_package
  "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/ce" "${CMAKE_INSTALL_FULL_DATADIR}/licenses/ce")
configure_file(cmake/ce-config.cmake.in "${staging}/ce-config.cmake" @ONLY)

get_property(notices GLOBAL PROPERTY CEI_NOTICE_FOLDER)
install(SCRIPT "${notices}-check.cmake")
install(DIRECTORY "${notices}/" DESTINATION "${licence_folder}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_PACKAGE_NAME cadence)
  string(TOLOWER "cadence-${CE_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
    CPACK_PACKAGE_FILE_NAME)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()
