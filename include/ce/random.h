/** @file
 * Random numbers that a seed decides, the same on every machine and in every release. They are not
 * for secrets. A generator is a plain value, for one thread at a time. */
#ifndef CE_RANDOM_H
#define CE_RANDOM_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** Any value is a good seed. Start from ce_context_get_seed(), and a replay repeats the numbers. */
typedef struct ce_random {
    uint64_t state;
} ce_random;

/** The next 64 bits of SplitMix64. */
uint64_t ce_random_bits(ce_random *random);

/** From 0 up to, and without, `limit`. It is 0 if `limit` is not above that. */
int ce_random_below(ce_random *random, int limit);

/** From `min` to `max`. Rounding may give `max` itself. */
float ce_random_between(ce_random *random, float min, float max);

/** Perlin's gradient noise, from -1 to 1. It changes smoothly, with about one hill to a unit, and
 * is zero where `x` and `y` are both whole or either is not finite. Any thread. */
float ce_noise(uint64_t seed, float x, float y);

/** The sum of up to 16 `octaves` of that, each twice as fine and half as strong as the one before.
 * It is from -1 to 1 too. Any thread. */
float ce_noise_fractal(uint64_t seed, float x, float y, int octaves);

CE_EXTERN_C_END

#endif
