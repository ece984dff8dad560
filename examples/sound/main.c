/* Music, a bee that flies round the listener, a bell wherever you click, and a theremin. */
#include "synth.h"

#include <ce/audio.h>
#include <ce/ce.h>

#include <math.h>
#include <stdio.h>

typedef struct ring {
    ce_voice voice;
    ce_vec2 position;
} ring;

typedef struct game {
    ce_path music_path;
    ce_audio *audio;
    ce_sound *bell, *buzz, *music;
    ce_voice bee;
    ce_vec2 centre, bee_position;
    float angle;
    bool no_music, paused, under_water, in_cave;
    theremin theremin;
    float music_level;
    ring rings[32];
    size_t ring_count;
} game;

static ce_result init(void *self, ce_context *context) {
    game *g = self;
    CE_TRY(ce_audio_create(context, NULL, &g->audio));
    CE_TRY(synth_bell(context, &g->bell));
    CE_TRY(synth_buzz(context, &g->buzz));
    if (g->music_path.text[0])
        CE_TRY(ce_sound_load(context, g->music_path.text, &(ce_sound_desc){.stream = true},
                             &g->music));
    else
        CE_TRY(synth_tune(context, &g->music));

    ce_voice voice;
    ce_voice_desc solo = ce_voice_desc_default();
    solo.bus = CE_BUS_CUSTOM;
    CE_TRY(ce_stream_play(g->audio, &(ce_stream_desc){.fill = synth_theremin, .self = &g->theremin},
                          &solo, &voice));
    CE_TRY(ce_bus_duck(g->audio, CE_BUS_MUSIC, CE_BUS_CUSTOM, 0.3f, 1));

    ce_voice_desc bee = ce_voice_desc_default();
    bee.loop = true;
    bee.range = 600;
    bee.fade_in_seconds = 2;
    return ce_sound_play(g->audio, g->buzz, &bee, &g->bee);
}

/* The higher up, the higher its note of the pentatonic scale. */
static ce_result ring_bell(game *g, ce_vec2 position) {
    static const float semitones[] = {19, 16, 14, 12, 9, 7, 4, 2, 0, -3, -5};
    const float height = fminf(fmaxf(position.y / (2 * g->centre.y), 0), 1);
    ce_voice_desc desc = ce_voice_desc_default();
    desc.pitch = exp2f(semitones[lroundf(height * 10)] / 12);
    desc.has_position = true;
    desc.position = position;
    ring *r = &g->rings[g->ring_count++ % CE_COUNT_OF(g->rings)];
    r->position = position;
    return ce_sound_play(g->audio, g->bell, &desc, &r->voice);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    const ce_input *input = tick->input;
    g->centre = ce_vec2_scale(tick->view.size, 0.5f);
    CE_TRY(ce_audio_set_listener(g->audio, g->centre));

    if (ce_key_pressed(input, CE_KEY_M)) g->no_music = !g->no_music;
    if (ce_key_pressed(input, CE_KEY_P)) g->paused = !g->paused;
    CE_TRY(ce_music_play(g->audio, g->no_music ? NULL : g->music, 1, NULL));
    CE_TRY(ce_bus_set_paused(g->audio, CE_BUS_EFFECTS, g->paused));
    if (ce_key_pressed(input, CE_KEY_W)) g->under_water = !g->under_water;
    if (ce_key_pressed(input, CE_KEY_C)) g->in_cave = !g->in_cave;
    ce_bus_set_low_pass(g->audio, CE_BUS_MASTER, g->under_water ? 400 : 0, 0.5f);
    ce_bus_set_reverb(g->audio, CE_BUS_MASTER,
                      &(ce_reverb){.volume = g->in_cave ? 0.6f : 0, .decay_seconds = 4}, 0.5f);
    g->music_level = ce_bus_get_level(g->audio, CE_BUS_MUSIC, tick);
    const float height = 1 - ce_pointer_position(input).y / tick->view.size.y;
    g->theremin.wanted_hertz = ce_button_held(input, CE_BUTTON_RIGHT) ? 220 * exp2f(2 * height) : 0;
    if (g->paused) return CE_OK;

    g->angle += 0.6f * tick->delta_seconds;
    const ce_vec2 offset = {380 * cosf(g->angle), 140 * sinf(g->angle)};
    g->bee_position = ce_vec2_add(g->centre, offset);
    CE_TRY(ce_voice_set_position(g->audio, g->bee, g->bee_position));
    if (ce_button_pressed(input, CE_BUTTON_LEFT)) return ring_bell(g, ce_pointer_position(input));
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (size_t i = 0; i < CE_COUNT_OF(g->rings); i++) {
        if (!ce_voice_is_playing(g->audio, g->rings[i].voice)) continue;
        const float played = (float)ce_voice_get_seconds(g->audio, g->rings[i].voice);
        const ce_color color = {130, 200, 255, (uint8_t)(255 * (1 - played))};
        ce_draw_circle(pass, g->rings[i].position, 10 + 120 * played,
                       &(ce_shape_style){.color = color, .stroke = 3});
    }
    ce_draw_circle(pass, g->centre, 16 + 60 * g->music_level, NULL);
    ce_draw_circle(pass, g->bee_position, 8, &(ce_shape_style){.color = {255, 200, 40, 255}});

    const ce_audio_stats stats = ce_audio_get_stats(g->audio);
    char text[256];
    snprintf(text, sizeof text,
             "Click: ring a bell\nRight button: play the theremin\nW: under water\nC: in a cave\n"
             "M: %s the music\nP: %s the effects\n%d voices%s",
             g->no_music ? "start" : "stop", g->paused ? "resume" : "pause", stats.voices,
             stats.has_device ? "" : ", and no sound device");
    return ce_draw_text(pass, text, (ce_vec2){24, 24}, NULL);
}

static ce_result deinit(void *self, ce_context *context) {
    (void)context;
    game *g = self;
    ce_sound_release(g->bell);
    ce_sound_release(g->buzz);
    ce_sound_release(g->music);
    return ce_audio_destroy(g->audio);
}

int main(int argc, char **argv) {
    static game g;
    static const ce_game_vtable hooks = {.init_simulation = init,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = deinit};
    const ce_flag music = {.name = "MUSIC",
                           .help =
                               "a WAV, Ogg Vorbis, FLAC or MP3 file to loop in place of the tune",
                           .path = &g.music_path};
    const ce_app_desc app = {.context.title = "sound", .flags = &music, .flag_count = 1};
    return ce_main(argc, argv, &app, &hooks, &g);
}
