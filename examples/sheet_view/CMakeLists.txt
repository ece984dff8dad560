cmake_minimum_required(VERSION 3.22)
project(sheet_view C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS assets)
elseif(NOT TARGET ce::assets)
  return()
endif()

add_executable(sheet_view main.c)
target_link_libraries(sheet_view PRIVATE ce::assets)
ce_add_game(sheet_view)
