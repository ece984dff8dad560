cmake_minimum_required(VERSION 3.22)
project(text_view C)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED)
endif()

add_executable(text_view json.c main.c page.c)
target_link_libraries(text_view PRIVATE ce::ce)
ce_add_game(text_view)
