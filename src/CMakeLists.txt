# What the core and every module share.
function(cei_set_up_library target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    # The sources have private names and compile definitions of their own.
    UNITY_BUILD OFF)
  if(EMSCRIPTEN)
    cei_get_clang_launcher(launcher)
    set_target_properties(${target} PROPERTIES C_COMPILER_LAUNCHER "${launcher}")
  else()
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /W3 $<$<BOOL:${CE_WARNINGS_AS_ERRORS}>:/WX>
      $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic
    $<$<BOOL:${CE_WARNINGS_AS_ERRORS}>:-Werror>)
  if(EMSCRIPTEN)
    # Enumerations are our integer constants, and recent Clang warns of those beside floats.
    target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
  elseif(MINGW)
    # Its isfinite() and isnan() hold a branch for floats, which warns when they are given a double.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  # The linker can then leave out what a game does not call.
  target_compile_options(${target} PRIVATE -ffunction-sections)
  if(NOT WIN32 AND NOT APPLE AND NOT EMSCRIPTEN)
    # Position-independent code would otherwise stop GCC from inlining what is not static.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# For the sources that must give the same bits everywhere.
function(cei_keep_exact)
  if(MSVC)
    return()
  endif()
  set(flags -fno-math-errno) # A square root is then one instruction.
  # GCC 12 fuses the two halves of a rotation whatever -ffp-contract says.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND flags -mno-fma -mno-avx512f)
  endif()
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${flags})
endfunction()

add_library(ce ${CEI_LIBRARY_TYPE})
if(NOT CEI_SHARED)
  add_library(ce::ce ALIAS ce)
endif()
include(sources.cmake)
cei_add_inline_calls(ce ce)
cei_set_up_library(ce)
cei_keep_exact(base/follow.c base/math.c base/random.c base/trig.c)
target_include_directories(ce PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(ce SYSTEM PRIVATE "${CE_STB_INCLUDE_DIR}" "${CE_CGLM_INCLUDE_DIR}")
target_link_libraries(ce PRIVATE ${CE_LINK_LIBRARIES})
# A fused multiply-add rounds once where other machines round twice, so a game that had them would
# not replay elsewhere. MSVC makes none unless it is asked to.
target_compile_options(ce PUBLIC
  "$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>,$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>>:$<$<BOOL:${MSVC}>:/clang:>-ffp-contract=off>")
if(WIN32)
  target_link_libraries(ce PRIVATE gdi32)
elseif(EMSCRIPTEN)
  # Code that is compiled for threads also links into a game that has none.
  target_compile_options(ce PUBLIC -pthread -msimd128)
else()
  target_link_libraries(ce PRIVATE Threads::Threads PUBLIC m)
endif()
if(CE_SANITIZE)
  target_link_options(ce INTERFACE -fsanitize=${CE_SANITIZE})
endif()
