# Finds the system libraries that games link. The build and the installed SDK both use this file.
cmake_policy(VERSION 3.22)

# Adds the line of packages.txt for a Debian package to the text in the caller's `missing`.
function(cei_report_missing package)
  file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/packages.txt" row
    REGEX "^[a-z]+ +${package} " LIMIT_COUNT 1)
  string(REGEX REPLACE "^[^ ]+ +[^ ]+ +[^ ]+ +(.*)" "\\1" what "${row}")
  set(missing "${missing}  ${what} (on Debian and Ubuntu: ${package})\n" PARENT_SCOPE)
endfunction()

# Finds each library that packages.txt lists for `need`. Sets the caller's `libraries` to their
# targets and `modules` to their pkg-config names, and adds those not found to `missing`.
function(cei_find_libraries need)
  set(libraries "")
  set(modules "")
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/packages.txt" rows
      REGEX "^${need} +[^ ]+ +[^ -]")
    if(DEFINED CE_X11 AND NOT CE_X11)
      list(FILTER rows EXCLUDE REGEX " x11 ")
    endif()
  else()
    cei_report_missing(pkg-config)
    set(rows "")
  endif()

  foreach(row IN LISTS rows)
    string(REGEX MATCH "^[^ ]+ +([^ ]+) +(([^ >]+)[^ ]*)" row "${row}")
    set(package "${CMAKE_MATCH_1}")
    set(module "${CMAKE_MATCH_2}")
    string(MAKE_C_IDENTIFIER "CEI_${CMAKE_MATCH_3}" prefix)
    set(target PkgConfig::${prefix})
    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET "${module}")
    if(TARGET ${target})
      list(APPEND libraries ${target})
      list(APPEND modules "${module}")
    else()
      cei_report_missing(${package})
    endif()
  endforeach()

  set(libraries "${libraries}" PARENT_SCOPE)
  set(modules "${modules}" PARENT_SCOPE)
  set(missing "${missing}" PARENT_SCOPE)
endfunction()
