cmake_minimum_required(VERSION 3.22)
project(frame_lab C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(frame_lab chart.c knobs.c main.c measured.c model.c simulated.c)
target_link_libraries(frame_lab PRIVATE ce::ce)
ce_add_game(frame_lab)
