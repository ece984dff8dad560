/* Finds what does not belong in a sprite's shader, such as in one from another engine. Pure. */
#ifndef CEI_RESOURCE_SPRITE_SHADER_H
#define CEI_RESOURCE_SPRITE_SHADER_H

#include <ce/material.h>

/* Fails with CE_ERROR_FORMAT if the shader defines main(), which drivers refuse in words that do
 * not help, or reads an input of its own, which some drivers accept and leave undefined. */
ce_result cei_sprite_shader_check(const ce_shader *shader);

#endif
