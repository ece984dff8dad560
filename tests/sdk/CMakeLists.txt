# These tests use Cadence as another project would. Each is a function of the script that it names.
# They build their programs without sanitizers, so the sanitizer presets leave out the label sdk.
function(ce_add_sdk_tests script)
  foreach(name IN LISTS ARGN)
    add_test(NAME sdk/${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${name})
    set_tests_properties(sdk/${name} PROPERTIES LABELS sdk TIMEOUT 300 ENVIRONMENT "${environment}"
      FIXTURES_REQUIRED wine)
  endforeach()
endfunction()

cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
set(glad_folder "${CMAKE_CURRENT_BINARY_DIR}/host_glad")
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
cei_get_cache(cache)
set(environment "CE_SYSTEM=${system}" "CE_CACHE=${cache}"
  "CE_SOURCE=${PROJECT_SOURCE_DIR}" "CE_BUILD=${PROJECT_BINARY_DIR}" "CE_CONFIG=$<CONFIG>"
  "CE_VERSION=${CE_VERSION}" "CE_CMAKE_FOLDER=${cmake_folder}" "CC=${CMAKE_C_COMPILER}"
  "CE_IMGUI=${CEI_IMGUI_FOLDER}" "CE_HOST_GLAD=${glad_folder}/include" "CE_HOST_STB=${CE_STB_INCLUDE_DIR}")

# The scripts need a shell and, for Windows, Wine.
if(NOT CMAKE_HOST_WIN32)
  list(APPEND environment "CE_PINNED=$<BOOL:${CE_PINNED}>" "CE_X11=${CE_X11}")
  ce_add_sdk_tests(shared.sh shared_sdk_installs static_sdk_reloads_rebuilt_code)
  set_tests_properties(sdk/shared_sdk_installs PROPERTIES FIXTURES_SETUP shared_sdk)
  set(names exports_are_what_the_headers_declare shared_game_links_and_packs
    shared_sdk_reloads_rebuilt_code)
  if(NOT CE_PINNED)
    list(APPEND names luajit_plays_hello)
  endif()
  ce_add_sdk_tests(shared.sh ${names})
  list(TRANSFORM names PREPEND sdk/)
  set_property(TEST ${names} APPEND PROPERTY FIXTURES_REQUIRED shared_sdk)
endif()

if(CE_PINNED)
  if(NOT CMAKE_HOST_WIN32)
    ce_add_sdk_tests(shipping.sh own_game_packs_from_the_sdk)
  endif()
  if(NOT WIN32)
    ce_add_sdk_tests(installed.sh
      module_links_by_cmake_and_by_pkg_config
      library_links_into_a_shared_object)
    ce_add_sdk_tests(new.sh new_project_works_as_printed)
  endif()
  return()
endif()

ce_add_sdk_tests(pinned.sh
  library_is_downloaded_and_built_once
  any_accepted_archive_will_do
  missing_or_wrong_archive_is_named
  failed_build_leaves_nothing_to_link
  manifest_is_complete)
ce_add_sdk_tests(source.sh
  add_subdirectory_leaves_the_parent_alone
  fetch_content_builds_a_game
  imgui_is_left_out_without_its_source_or_a_compiler
  missing_packages_are_named)
if(TARGET imgui)
  ce_add_sdk_tests(source.sh only_a_game_with_imgui_gets_its_notice)
endif()
ce_add_sdk_tests(installed.sh
  moved_sdk_plays_first_game
  every_example_builds_alone
  pkg_config_links_a_game
  module_links_by_cmake_and_by_pkg_config
  archive_is_a_whole_sdk
  host_keeps_its_own_stb_and_glad
  library_links_into_a_shared_object
  symbols_are_prefixed
  headers_stand_alone
  package_refuses_what_it_lacks
  assets_follow_their_folder
  wrong_version_or_icon_is_named
  packed_archive_stands_for_its_folders
  pack_holds_what_the_host_lacks)
ce_add_sdk_tests(dev.sh
  dev_installs_only_what_is_missing
  dev_names_packages_elsewhere
  dev_run_downloads_no_source
  dev_fills_the_cache_from_debian
  dev_pack_refuses_what_it_does_not_know
  dev_finds_or_installs_emscripten
  dev_plays_headless_with_no_display)
ce_add_sdk_tests(new.sh new_project_gets_a_usable_name_or_is_refused)
ce_add_sdk_tests(../docs/pages.sh
  every_block_compiles
  wrong_or_unmarked_code_fails
  tutorial_makes_a_game)

add_custom_command(OUTPUT "${glad_folder}/include/glad/gl.h"
  COMMAND "${CE_GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions=
    --out-path "${glad_folder}" c --mx --header-only
  VERBATIM)
add_custom_target(ce_host_glad ALL DEPENDS "${glad_folder}/include/glad/gl.h")

# Never built: it tells clang-tidy and editors how the programs of these tests are compiled.
add_library(ce_sdk_programs OBJECT EXCLUDE_FROM_ALL game.c menu.c reader.c version.c host/host.c host/libraries.c)
target_include_directories(ce_sdk_programs SYSTEM PRIVATE
  "${glad_folder}/include" "${CE_STB_INCLUDE_DIR}")
target_link_libraries(ce_sdk_programs PRIVATE ce::ce)

# The same for the project that ./dev new copies.
set(template "${PROJECT_SOURCE_DIR}/cmake/template")
add_library(ce_template_programs OBJECT EXCLUDE_FROM_ALL
  "${template}/src/game.c" "${template}/src/main.c" "${template}/tests/test.c")
target_include_directories(ce_template_programs PRIVATE "${template}/src")
target_link_libraries(ce_template_programs PRIVATE ce::ce)
