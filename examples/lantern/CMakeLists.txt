cmake_minimum_required(VERSION 3.22)
project(lantern C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS audio physics ui)
elseif(NOT TARGET ce::audio OR NOT TARGET ce::physics)
  return()
endif()

# All but main(), so that a test can play it.
add_library(lantern_game STATIC
  game.c hero.c hud.c level.c media.c menus.c picture.c progress.c sparks.c things.c words.c)
target_link_libraries(lantern_game PUBLIC ce::audio ce::physics ce::ui)

add_executable(lantern main.c)
target_link_libraries(lantern PRIVATE lantern_game)
ce_target_assets(lantern assets DESTINATION assets/lantern)
