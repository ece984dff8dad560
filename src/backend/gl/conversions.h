/* GLSL 3.30 turns an int into a float wherever it needs one, as in `x / 255`. GLSL ES does not, so
 * this finds those places and spells the conversions out. Pure. */
#ifndef CEI_BACKEND_GL_CONVERSIONS_H
#define CEI_BACKEND_GL_CONVERSIONS_H

#include <ce/allocator.h>
#include <ce/material.h>

/* Gives a copy to free, whose lines keep their numbers. The parameters count as declared. What it
 * cannot make out, such as the type of a macro with arguments, it leaves to the compiler. */
ce_result cei_glsl_spell_conversions(const ce_allocator *allocator, const char *text,
                                     const ce_pipeline_desc *pipeline, char **converted);

#endif
