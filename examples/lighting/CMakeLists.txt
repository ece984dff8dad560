cmake_minimum_required(VERSION 3.22)
project(lighting C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS fx)
elseif(NOT TARGET ce::fx)
  return()
endif()

add_executable(lighting main.c hall.c)
target_link_libraries(lighting PRIVATE ce::fx)
ce_add_game(lighting)
