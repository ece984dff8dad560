cmake_minimum_required(VERSION 3.22)
project(rewind C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS physics)
elseif(NOT TARGET ce::physics)
  return()
endif()

add_executable(rewind main.c)
target_link_libraries(rewind PRIVATE ce::physics)
ce_add_game(rewind)
