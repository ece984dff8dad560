#include "booth.h"

ce_audio *audio;
float tape[8 * RATE][2];
int tape_length;

static ce_audio_desc wanted;
static ce_sound *kept[64];
static size_t kept_count;

static ce_result init(void *self, ce_context *context) {
    (void)self;
    return ce_audio_create(context, &wanted, &audio);
}

static ce_result deinit(void *self, ce_context *context) {
    (void)self, (void)context;
    ce_audio *ended = audio;
    audio = NULL;
    return ce_audio_destroy(ended);
}

rig_desc booth_desc(ce_audio_desc desc) {
    wanted = desc;
    tape_length = 0;
    kept_count = 0;
    audio = NULL;
    return (rig_desc){.runtime.timing = {.mode = CE_TIMING_FIXED, .step_ns = 10 * CE_MILLISECOND},
                      .hooks = {.init_simulation = init, .deinit_simulation = deinit}};
}

void booth_begin(ce_audio_desc desc) {
    const rig_desc settings = booth_desc(desc);
    rig_begin(&settings);
}

void booth_begin_loopback(void) {
    booth_begin((ce_audio_desc){.output = CE_AUDIO_OUTPUT_LOOPBACK});
}

void booth_begin_game(ce_result (*update)(void *self, ce_tick *tick), void *game) {
    rig_desc desc = booth_desc((ce_audio_desc){.output = CE_AUDIO_OUTPUT_LOOPBACK});
    desc.hooks.update = update;
    desc.game = game;
    rig_begin(&desc);
}

void booth_end(void) {
    while (kept_count) ce_sound_release(kept[--kept_count]);
    rig_end();
}

ce_sound *keep(ce_sound *sound) {
    assert_true(kept_count < CE_COUNT_OF(kept));
    return kept[kept_count++] = sound;
}

float tone_at(tone t, int64_t frame, int channel) {
    const double hertz = channel ? t.right_hertz : t.hertz;
    return (float)(0.5 * sin(2 * M_PI * hertz * (double)frame / (t.rate ? t.rate : RATE)));
}

static ce_samples synthesise(tone t) {
    const int channels = t.right_hertz ? 2 : 1;
    float *data = malloc(sizeof *data * (size_t)(t.frames * channels));
    for (int i = 0; i < t.frames * channels; i++) data[i] = tone_at(t, i / channels, i % channels);
    return (ce_samples){data, (size_t)t.frames, channels, t.rate ? t.rate : RATE};
}

ce_sound *make_tone(tone t) {
    const ce_samples samples = synthesise(t);
    ce_sound *sound;
    assert_ok(ce_sound_create(rig.context, &samples, NULL, &sound));
    free((void *)samples.data);
    return keep(sound);
}

int listen_for(int milliseconds) {
    const int from = tape_length, count = milliseconds * MS;
    tape_length += count;
    assert_true(tape_length <= (int)CE_COUNT_OF(tape));
    assert_ok(ce_audio_render(audio, (float *)tape + 2 * (size_t)from, (size_t)count));
    return from;
}

int settle(void) {
    listen_for(30);
    return listen_for(100);
}

double level_of(int channel, int from) {
    double sum = 0;
    for (int i = from; i < tape_length; i++) sum += tape[i][channel] * tape[i][channel];
    return sqrt(2 * sum / (tape_length - from));
}

double hertz_of(int channel, int from) {
    double first = 0, last = 0;
    int count = 0;
    for (int i = from + 1; i < tape_length; i++) {
        const double before = tape[i - 1][channel], now = tape[i][channel];
        if (before >= 0 || now < 0) continue;
        last = i - now / (now - before);
        if (!count++) first = last;
    }
    return (count - 1) * RATE / (last - first);
}

double part_of(int channel, int from, double hertz) {
    double x = 0, y = 0;
    for (int i = from; i < tape_length; i++) {
        x += tape[i][channel] * cos(2 * M_PI * hertz * i / RATE);
        y += tape[i][channel] * sin(2 * M_PI * hertz * i / RATE);
    }
    return 2 * hypot(x, y) / (tape_length - from);
}

double jump_of(int channel, int from, double hertz) {
    const double factor = 2 * cos(2 * M_PI * hertz / RATE);
    double most = 0;
    for (int i = from + 2; i < tape_length; i++)
        most = fmax(most,
                    fabs(tape[i][channel] - factor * tape[i - 1][channel] + tape[i - 2][channel]));
    return most;
}
