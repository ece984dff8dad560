cmake_minimum_required(VERSION 3.22)
project(mesh C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(mesh main.c)
target_link_libraries(mesh PRIVATE ce::ce)
ce_add_game(mesh ASSETS assets)
