cmake_minimum_required(VERSION 3.22)
project(hello C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(hello main.c)
target_link_libraries(hello PRIVATE ce::ce)
ce_add_game(hello ASSETS assets)
