cmake_minimum_required(VERSION 3.22)
project(root_motion C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS physics)
elseif(NOT TARGET ce::physics)
  return()
endif()

add_executable(root_motion main.c)
target_link_libraries(root_motion PRIVATE ce::physics)
ce_add_game(root_motion ASSETS assets DESTINATION assets/root_motion)
