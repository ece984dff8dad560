cmake_minimum_required(VERSION 3.22)
project(split_screen C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(split_screen main.c)
target_link_libraries(split_screen PRIVATE ce::ce)
ce_add_game(split_screen)
