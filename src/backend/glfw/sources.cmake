# The window and its input, and what stands in for it in a headless run. Paths start at src/.
target_sources(ce PRIVATE
  backend/glfw/control.c backend/glfw/cursor.c backend/glfw/input.c backend/glfw/monitors.c
  backend/glfw/window.c)
if(WIN32 OR APPLE)
  target_sources(ce PRIVATE backend/glfw/hidden.c backend/glfw/no_wayland.c)
  set_source_files_properties(backend/egl/egl.c PROPERTIES HEADER_FILE_ONLY ON)
else()
  target_sources(ce PRIVATE backend/egl/egl.c backend/glfw/wayland.c backend/glfw/wayland_data.c)
  target_include_directories(ce SYSTEM PRIVATE "${CE_wayland_INCLUDE_DIR}")
endif()
if(WIN32 OR APPLE OR NOT CE_X11)
  target_sources(ce PRIVATE backend/glfw/no_x11.c)
else()
  target_sources(ce PRIVATE
    backend/glfw/connection.c backend/glfw/key_watch.c backend/glfw/selection.c)
endif()
if(WIN32)
  target_sources(ce PRIVATE backend/glfw/win32.c)
endif()
