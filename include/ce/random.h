/** @file
 * Seeded random numbers, which are the same on every machine and in every release. They are not
 * suitable for cryptography. A generator is a plain value, which one thread may use at a time. */
#ifndef CE_RANDOM_H
#define CE_RANDOM_H

#include <ce/math.h>

CE_EXTERN_C_BEGIN

/** A random number generator. Any value is a good seed. If you seed it from ce_context_get_seed(),
 * a replay repeats the same numbers. */
typedef struct ce_random {
    uint64_t state;
} ce_random;

/** Returns the next 64 random bits. The algorithm is SplitMix64. */
uint64_t ce_random_bits(ce_random *random);

/** Returns a random integer from 0 up to, but not including, `limit`. Returns 0 if `limit` is 0 or
 * less. */
int ce_random_below(ce_random *random, int limit);

/** Returns a random number from `min` to `max`. Because of rounding, the result can equal `max`. */
float ce_random_between(ce_random *random, float min, float max);

/** Returns a random point whose distance from (0, 0) is from `inner` to `outer`. The points are
 * spread evenly over that area. An `inner` of zero gives a disc, and 1 for both a direction. */
ce_vec2 ce_random_in_ring(ce_random *random, float inner, float outer);

/** Returns Perlin gradient noise, from -1 to 1. It changes smoothly, with about one peak per unit.
 * It is zero where `x` and `y` are both whole numbers, and if either is not finite. Callable from
 * any thread. */
float ce_noise(uint64_t seed, float x, float y);

/** Returns the sum of up to 16 `octaves` of ce_noise(), from -1 to 1. Each octave has twice the
 * frequency and half the amplitude of the one before. Callable from any thread. */
float ce_noise_fractal(uint64_t seed, float x, float y, int octaves);

CE_EXTERN_C_END

#endif
