cmake_minimum_required(VERSION 3.22)
project(hot_reload C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS assets)
elseif(NOT TARGET ce::assets)
  return()
endif()

add_executable(hot_reload main.c)
target_link_libraries(hot_reload PRIVATE ce::assets)
ce_add_game(hot_reload ASSETS assets DESTINATION hot_reload_files)
