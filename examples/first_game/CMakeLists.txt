cmake_minimum_required(VERSION 3.22)
project(first_game C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(first_game main.c world.c island.c art.c draw.c hud.c)
target_link_libraries(first_game PRIVATE ce::ce)
ce_add_game(first_game NAME "First Game" VERSION 1.0 ICON icon.png
  ASSETS assets DESTINATION assets/first_game)
