cmake_minimum_required(VERSION 3.22)
project(horde C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS audio fx gameplay ui)
elseif(NOT TARGET ce::audio OR NOT TARGET ce::fx OR NOT TARGET ce::gameplay OR NOT TARGET ce::ui)
  return()
endif()

# All but main(), so that a test can play it.
add_library(horde_game STATIC enemies.c game.c heroes.c media.c menus.c picture.c weapons.c)
target_link_libraries(horde_game PUBLIC ce::audio ce::fx ce::gameplay ce::ui)

add_executable(horde main.c)
target_link_libraries(horde PRIVATE horde_game)
ce_add_game(horde NAME Horde VERSION 1.0 ICON icon.png ASSETS assets DESTINATION assets/horde)
