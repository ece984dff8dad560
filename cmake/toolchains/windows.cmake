# Builds for 64-bit Windows on another system, with MinGW-w64. Programs run through Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

# Debian has two builds of the compiler, and only the one for POSIX threads has std::mutex, for ICU.
set(cei_triple x86_64-w64-mingw32)
find_program(CMAKE_C_COMPILER NAMES ${cei_triple}-gcc-posix ${cei_triple}-gcc)
find_program(CMAKE_CXX_COMPILER NAMES ${cei_triple}-g++-posix ${cei_triple}-g++)
find_program(CMAKE_RC_COMPILER NAMES ${cei_triple}-windres)
if(NOT CMAKE_C_COMPILER)
  message(FATAL_ERROR "Building for Windows needs MinGW-w64 (on Debian and Ubuntu: "
    "g++-mingw-w64-x86-64-posix).")
endif()
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

list(APPEND CMAKE_FIND_ROOT_PATH /usr/${cei_triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The copy in an SDK also tells find_package where that SDK is.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../ce-config.cmake")
  get_filename_component(ce_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
endif()
