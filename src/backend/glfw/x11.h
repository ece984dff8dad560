/* What GLFW has open on X11. */
#ifndef CEI_BACKEND_GLFW_X11_H
#define CEI_BACKEND_GLFW_X11_H

#include "backend/glfw/window.h"

#include <X11/Xlib.h>

/* Declared here, because a GLFW that is built for Wayland alone lacks them. */
__attribute__((weak)) Display *glfwGetX11Display(void);
__attribute__((weak)) Window glfwGetX11Window(GLFWwindow *handle);

/* NULL on any other window system. */
static inline Display *cei_glfw_display(void) {
    Display *display = glfwGetX11Display ? glfwGetX11Display() : NULL;
    glfwGetError(NULL);
    return display;
}

/* Another connection to GLFW's server, which the process survives losing. NULL if it fails. */
Display *cei_x11_connect(void);

#endif
