cmake_minimum_required(VERSION 3.22)
project(lantern C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS audio fx physics ui)
elseif(NOT TARGET ce::audio OR NOT TARGET ce::physics)
  return()
endif()

# All but main(), so that a test can play it.
add_library(lantern_game STATIC
  game.c hero.c hud.c level.c media.c menus.c picture.c progress.c sparks.c things.c)
target_link_libraries(lantern_game PUBLIC ce::audio ce::fx ce::physics ce::ui)

add_executable(lantern main.c)
target_link_libraries(lantern PRIVATE lantern_game)

# The built-in font has Latin and Arabic. Japanese needs one that is shipped, or else the player's.
set(borrowed "${CMAKE_CURRENT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}")
find_file(LANTERN_FONT NotoSansCJK-Regular.ttc PATHS /usr/share/fonts/opentype/noto
  NO_CMAKE_FIND_ROOT_PATH)
find_file(LANTERN_FONT_NOTICE copyright PATHS /usr/share/doc/fonts-noto-cjk NO_DEFAULT_PATH
  NO_CMAKE_FIND_ROOT_PATH)
find_program(LANTERN_SUBSET hb-subset)
if(LANTERN_FONT AND LANTERN_FONT_NOTICE)
  if(EMSCRIPTEN AND LANTERN_SUBSET)
    # A page downloads it before it starts, so it keeps only the kana and the game's own words.
    set(words "${CMAKE_CURRENT_SOURCE_DIR}/assets/words/ja.po")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${words}")
    execute_process(COMMAND "${LANTERN_SUBSET}" "${LANTERN_FONT}" "--text-file=${words}"
      --unicodes+=20-17f,3000-30ff,65e5,672c,8a9e "--output-file=${borrowed}/japanese.ttc"
      COMMAND_ERROR_IS_FATAL ANY)
  else()
    configure_file("${LANTERN_FONT}" "${borrowed}/japanese.ttc" COPYONLY)
  endif()
  configure_file("${LANTERN_FONT_NOTICE}" "${borrowed}/notice.txt" COPYONLY)
  target_compile_definitions(lantern_game PRIVATE JAPANESE_FONT="assets/lantern/fonts/japanese.ttc")
endif()

ce_add_game(lantern NAME Lantern VERSION 1.0 ICON icon.png
  ASSETS assets DESTINATION assets/lantern
  ASSETS "${borrowed}" DESTINATION assets/lantern/fonts)
