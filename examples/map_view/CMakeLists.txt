cmake_minimum_required(VERSION 3.22)
project(map_view C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS assets)
elseif(NOT TARGET ce::assets)
  return()
endif()

add_executable(map_view main.c)
target_link_libraries(map_view PRIVATE ce::assets)
ce_add_game(map_view)
