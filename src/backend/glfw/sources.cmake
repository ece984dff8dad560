# The window and its input. Paths start at src/.
target_sources(ce PRIVATE
  backend/glfw/control.c backend/glfw/input.c backend/glfw/key_watch.c backend/glfw/pads.c
  backend/glfw/selection.c backend/glfw/window.c)
