#include "synth.h"

#include <ce/context.h>
#include <ce/memory.h>

#include <math.h>

enum {
    RATE = 24000
};

static double sine(double hertz, double time) {
    return sin(6.283185307179586 * hertz * time);
}

/* A struck note that has died away after a second. */
static double strike(double hertz, double time) {
    const double loudness = fmin(time * 300, 1) * pow(fmax(1 - time, 0), 4);
    return loudness * (sine(hertz, time) + 0.3 * exp(-9 * time) * sine(4 * hertz, time));
}

static double bell(double time) {
    return 0.3 * strike(440, time);
}

static double buzz(double time) {
    double sum = 0;
    for (int i = 1; i <= 6; i++) sum += sine(165 * i, time + 0.0002 * sine(7, time)) / i;
    return 0.05 * sum;
}

/* Sixteen notes in four seconds. The last ones ring on into the first. */
static double tune(double time) {
    static const int semitones[16] = {0, 7, 12, 16, -3, 4, 9, 12, -7, 4, 9, 14, -5, 2, 7, 14};
    double sum = 0;
    for (int age = 0; age < 4; age++) {
        const int beat = (int)(time * 4) - age;
        sum += strike(220 * exp2(semitones[(beat + 16) % 16] / 12.0), time - beat / 4.0);
    }
    return 0.15 * sum;
}

static ce_result record(ce_context *context, double (*wave)(double time), size_t seconds,
                        ce_sound **sound) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    const size_t count = seconds * RATE;
    float *data = ce_allocate(allocator, count * sizeof *data);
    if (!data) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) data[i] = (float)wave((double)i / RATE);
    const ce_samples samples = {.data = data, .frame_count = count, .rate = RATE};
    const ce_result result = ce_sound_create(context, &samples, NULL, sound);
    ce_free(allocator, data);
    return result;
}

ce_result synth_bell(ce_context *context, ce_sound **sound) {
    return record(context, bell, 1, sound);
}

ce_result synth_buzz(ce_context *context, ce_sound **sound) {
    return record(context, buzz, 1, sound);
}

ce_result synth_tune(ce_context *context, ce_sound **sound) {
    return record(context, tune, 4, sound);
}

void synth_theremin(void *self, float *samples, size_t frame_count) {
    theremin *t = self;
    const float wanted = t->wanted_hertz;
    for (size_t i = 0; i < frame_count; i++) {
        if (wanted > 0) t->hertz += (wanted - t->hertz) / 500;
        t->loudness += ((wanted > 0 ? 0.2 : 1e-9) - t->loudness) / 500;
        t->turns = fmod(t->turns + t->hertz / 48000, 1);
        samples[i] = (float)(t->loudness * sine(1, t->turns));
    }
}
