cmake_minimum_required(VERSION 3.22)
project(sprite_storm C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(sprite_storm main.c storm.c)
target_link_libraries(sprite_storm PRIVATE ce::ce)
ce_add_game(sprite_storm)
