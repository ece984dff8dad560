cmake_minimum_required(VERSION 3.22)
project(my_game VERSION 0.1.0 LANGUAGES C)

# The presets point this at the SDK that `cadence/dev sdk SYSTEM` builds.
find_package(ce 0.2 CONFIG REQUIRED)

# All of the game but main(), so that the test can link it too. Add new source files here, and
# modules such as ce::audio or ce::ui beside ce::ce.
add_library(my_game_code STATIC src/game.c)
target_include_directories(my_game_code PUBLIC src)
target_link_libraries(my_game_code PUBLIC ce::ce)
target_compile_options(my_game_code PUBLIC $<IF:$<BOOL:${MSVC}>,/utf-8,-Wall>)

add_executable(my_game src/main.c)
target_link_libraries(my_game PRIVATE my_game_code)
ce_add_game(my_game NAME "My Game" ICON assets/hero.png ASSETS assets)

if(NOT EMSCRIPTEN)
  enable_testing()
  add_executable(my_game_test tests/test.c)
  target_link_libraries(my_game_test PRIVATE my_game_code)
  add_dependencies(my_game_test my_game) # Building the game copies the assets.
  add_test(NAME sequential COMMAND my_game_test WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  add_test(NAME concurrent COMMAND my_game_test --concurrent WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()
