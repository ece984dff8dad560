#include <ce/random.h>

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
