/** @file
 * The solid shapes of a world, for casting shadows. Part of ce::physics. Call this on the thread
 * that owns the world. */
#ifndef CE_PHYSICS_OUTLINES_H
#define CE_PHYSICS_OUTLINES_H

#include <ce/outline.h>
#include <ce/physics/physics_world.h>

CE_EXTERN_C_BEGIN

/** Returns the outlines of a world's terrain, bodies and characters, to pass to ce_draw_casters().
 * Only those in one of `categories` are included, or all if that is zero. Sensors are left out.
 * Bodies are where they are drawn, and have `previous_points` for interpolation. The result borrows
 * the world. */
ce_outlines ce_physics_outlines(const ce_physics *world, uint32_t categories);

CE_EXTERN_C_END

#endif
