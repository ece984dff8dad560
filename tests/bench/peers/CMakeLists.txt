# The same scenes in each other library that is found. `compare` runs those that were built.
find_package(OpenGL QUIET)

# add_peer(NAME SOURCE MODULE...) needs those pkg-config modules.
function(add_peer name source)
  pkg_check_modules(PEER_${name} QUIET IMPORTED_TARGET ${ARGN})
  if(NOT PEER_${name}_FOUND OR NOT TARGET OpenGL::GL)
    message(STATUS "peer_${name} is left out: it needs OpenGL's headers, and from pkg-config ${ARGN}")
    return()
  endif()
  add_executable(peer_${name} main.c ${source})
  target_compile_definitions(peer_${name} PRIVATE DEFAULT_FONT="${CE_DEFAULT_FONT}" ${definitions})
  target_link_libraries(peer_${name} PRIVATE PkgConfig::PEER_${name} ce_bench_support OpenGL::GL)
endfunction()

add_peer(bare bare.c glfw3)
add_peer(allegro allegro.c allegro-5 allegro_font-5 allegro_ttf-5)
add_peer(raylib raylib.c raylib x11)
add_peer(sdl2 sdl.c sdl2 SDL2_ttf)
set(definitions WITH_SDL3)
add_peer(sdl3 sdl.c sdl3>=3.4)
