/* Counts the objects of the current OpenGL context. */
#ifndef TEST_SUPPORT_GL_CENSUS_H
#define TEST_SUPPORT_GL_CENSUS_H

#include <ce/adapter/platform.h>

/* Looks a function up for the renderer. Fences have no names to search, so they are counted as they
 * come and go. */
ce_graphics_function gl_census_lookup(const ce_surface *surface, const char *name);

int gl_census_take(const ce_surface *surface);

#endif
