cmake_minimum_required(VERSION 3.22)
if(TARGET ce::ce AND NOT (TARGET ce::inspector AND TARGET ce::dear_imgui))
  return()
endif()
project(imgui C CXX)

if(NOT TARGET ce::ce)
  find_package(ce CONFIG REQUIRED COMPONENTS inspector dear_imgui)
endif()

# A game that has its own Dear ImGui links that in place of ce::dear_imgui.
add_executable(imgui main.cpp)
target_compile_features(imgui PRIVATE cxx_std_20)
target_link_libraries(imgui PRIVATE ce::inspector ce::dear_imgui)
ce_add_game(imgui ASSETS assets DESTINATION assets/imgui)
