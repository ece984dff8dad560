cmake_minimum_required(VERSION 3.22)
project(sound C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS audio)
elseif(NOT TARGET ce::audio)
  return()
endif()

add_executable(sound main.c synth.c)
target_link_libraries(sound PRIVATE ce::audio)
set_target_properties(sound PROPERTIES C_STANDARD 11)
target_compile_options(sound PRIVATE $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
ce_add_game(sound)
