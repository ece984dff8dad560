cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES C)

find_package(ce CONFIG REQUIRED)
add_executable(host host.c libraries.c)
target_include_directories(host PRIVATE "$ENV{CE_HOST_GLAD}" "$ENV{CE_HOST_STB}")
target_link_libraries(host PRIVATE ce::ce EGL)
