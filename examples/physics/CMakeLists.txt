cmake_minimum_required(VERSION 3.22)
project(physics C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS physics)
elseif(NOT TARGET ce::physics)
  return()
endif()

add_executable(physics main.c yard.c)
target_link_libraries(physics PRIVATE ce::physics)
ce_add_game(physics)
