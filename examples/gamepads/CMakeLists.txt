cmake_minimum_required(VERSION 3.22)
project(gamepads C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(gamepads main.c)
target_link_libraries(gamepads PRIVATE ce::ce)
ce_add_game(gamepads)
