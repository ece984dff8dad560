cmake_minimum_required(VERSION 3.22)
project(menus C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS ui)
elseif(NOT TARGET ce::ui)
  return()
endif()

add_executable(menus main.c screens.c words.c)
target_link_libraries(menus PRIVATE ce::ui)
ce_add_game(menus)
