cmake_minimum_required(VERSION 3.22)
project(sound C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS audio)
elseif(NOT TARGET ce::audio)
  return()
endif()

add_executable(sound main.c synth.c)
target_link_libraries(sound PRIVATE ce::audio)
ce_add_game(sound)
