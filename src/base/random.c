#include <ce/math.h>
#include <ce/random.h>

#include <math.h>

uint64_t ce_random_bits(ce_random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

int ce_random_below(ce_random *random, int limit) {
    const uint64_t bits = ce_random_bits(random);
    return limit > 0 ? (int)(bits % (uint64_t)limit) : 0;
}

float ce_random_between(ce_random *random, float min, float max) {
    const double fraction = (double)(ce_random_bits(random) >> 40) / (1 << 24);
    return (float)((double)min + ((double)max - (double)min) * fraction);
}

ce_vec2 ce_random_in_ring(ce_random *random, float inner, float outer) {
    const ce_vec2 direction = ce_vec2_from_angle(ce_random_between(random, -CE_PI, CE_PI));
    const double share = ce_random_between(random, 0, 1);
    const double least = (double)inner * inner, most = (double)outer * outer;
    return ce_vec2_scale(direction, (float)sqrt(least + (most - least) * share));
}

/* What the slope at a corner of the grid gives at (x, y) from there. */
static float rise_from(uint64_t key, uint32_t column, uint32_t row, float x, float y) {
    /* Eight directions, none along the grid. A length of the root of 2 makes the peaks reach 1. */
    static const float along = 1.306562f, across = 0.541196f;
    const uint64_t bits = ce_random_bits(&(ce_random){key ^ ((uint64_t)row << 32 | column)});
    if (bits & 1) x = -x;
    if (bits & 2) y = -y;
    return bits & 4 ? along * x + across * y : across * x + along * y;
}

/* The grid repeats after 2^32 cells. */
static uint32_t cell_of(float whole) {
    return (uint32_t)(int64_t)fmod(whole, 0x1p32);
}

static float smooth(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float ce_noise(uint64_t seed, float x, float y) {
    if (!isfinite(x) || !isfinite(y)) return 0;
    const uint64_t key = ce_random_bits(&(ce_random){seed});
    const uint32_t column = cell_of(floorf(x)), row = cell_of(floorf(y));
    x -= floorf(x);
    y -= floorf(y);
    float rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        rows[i] = ce_lerp(rise_from(key, column, row + i, x, y - (float)i),
                          rise_from(key, column + 1, row + i, x - 1, y - (float)i), smooth(x));
    }
    return ce_lerp(rows[0], rows[1], smooth(y));
}

float ce_noise_fractal(uint64_t seed, float x, float y, int octaves) {
    ce_random seeds = {seed};
    float sum = ce_noise(seed, x, y), weight = 1;
    for (int i = 1; i < octaves && i < 16; i++) {
        const float fineness = (float)(1 << i);
        sum += ce_noise(ce_random_bits(&seeds), x * fineness, y * fineness) / fineness;
        weight += 1 / fineness;
    }
    return sum / weight;
}
