/** @file
 * Sine, cosine and arctangent that give bit-identical results on every system and with every
 * compiler. The C library's versions differ in the last bit, which is enough to desynchronise a
 * replay or a networked game. Use these for everything that affects the simulation. They are
 * callable from any thread. */
#ifndef CE_TRIG_H
#define CE_TRIG_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** These return the sine and the cosine of an angle in radians. For angles of up to a million
 * radians, the result is within one unit in the last place of the true value. An angle that is not
 * finite gives NaN. */
float ce_sin(float angle);
float ce_cos(float angle);

/** Returns the angle from the x axis to the point (x, y), from -pi to pi. Returns zero for (0,
 * 0). */
float ce_atan2(float y, float x);

CE_EXTERN_C_END

#endif
