# The operating system. Paths start at src/.
target_sources(ce PRIVATE
  os/asset_path.c os/file.c os/folder.c os/path.c os/scratch.c os/signals.c os/thread.c)
target_sources(ce PRIVATE os/mount.c os/mounts.c os/zip.c)

set(native_sources
  clock.c code_file.c console.c file.c folder.c font_catalog.c number.c path.c random.c scratch.c signals.c
  system_error.c thread.c)
if(WIN32)
  list(APPEND native_sources arguments.c desktop.c)
  list(TRANSFORM native_sources PREPEND os/win32/)
  target_sources(ce PRIVATE os/own_loop.c)
  target_link_libraries(ce PRIVATE bcrypt dwrite ole32 shell32 user32 uuid)
else()
  list(TRANSFORM native_sources PREPEND os/posix/)
  if(EMSCRIPTEN)
    list(APPEND native_sources os/web/changes.c os/web/library.c os/web/loop.c)
  else()
    list(APPEND native_sources
      os/own_loop.c os/posix/changes.c os/posix/desktop.c os/posix/library.c os/posix/pipe.c)
  endif()
  set_source_files_properties(${native_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
  target_link_libraries(ce PRIVATE ${CMAKE_DL_LIBS})
endif()
target_sources(ce PRIVATE ${native_sources})
