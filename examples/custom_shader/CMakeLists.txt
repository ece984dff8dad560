cmake_minimum_required(VERSION 3.22)
project(custom_shader C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(custom_shader main.c)
target_link_libraries(custom_shader PRIVATE ce::ce)
ce_add_game(custom_shader ASSETS assets)
