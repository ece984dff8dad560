cmake_minimum_required(VERSION 3.22)
project(lighting C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(lighting main.c hall.c)
target_link_libraries(lighting PRIVATE ce::ce)
ce_add_game(lighting ASSETS assets)
