/** @file
 * Sine, cosine and arctangent that give the same bits on every system and with every compiler.
 * Those of the C library differ in the last bit, which is enough to make a replay or a networked
 * game stray. Use these for all that feeds the simulation. Any thread may call them. */
#ifndef CE_TRIG_H
#define CE_TRIG_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** The angle is in radians. Up to a million radians, the result is within one step of a float from
 * the true value. An angle that is not finite gives NaN. */
float ce_sin(float angle);
float ce_cos(float angle);

/** The angle from the x axis to the point (x, y), from -pi to pi. It is zero for (0, 0). */
float ce_atan2(float y, float x);

CE_EXTERN_C_END

#endif
