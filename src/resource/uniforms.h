/* Reads the uniforms that a game's shader declares. Pure. */
#ifndef CEI_RESOURCE_UNIFORMS_H
#define CEI_RESOURCE_UNIFORMS_H

#include <ce/adapter/provider.h>

/* Blanks the uniforms' initial values, which the contract replaces and OpenGL ES refuses. */
void cei_uniforms_drop_values(char *text);

/* Lets draws with different values share a batch. It blanks the declarations of the floats, vectors
 * and ints that fit in the packed rows, and notes their places in `pipeline`, where all start as
 * -1. A declaration that disagrees with the contract stays, for the renderer to refuse. */
void cei_uniforms_pack(char *text, ce_pipeline_view *pipeline);

#endif
