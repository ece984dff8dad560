/* The life of a ce_audio, and the loopback output. */
#include "base/check.h"
#include "mixer.h"
#include "queue.h"

#include <ce/context.h>
#include <ce/replay.h>

#include <limits.h>

static ce_result step(void *self, ce_tick *tick) {
    ce_audio *audio = self;
    ce_mutex_lock(&audio->mutex);
    audio->game_speed = tick->delta_ns > 0 ? (float)ce_game_clock_get_scale(tick->context) : 0;
    const double seconds = (double)tick->real_delta_ns / CE_SECOND;
    audio->simulated_ns = tick->real_time_ns;
    audio->clock.told_seconds += seconds;
    if (!audio->mixer) audio->clock.frame += seconds * CEI_MIX_RATE;
    cei_voices_advance(audio, tick->real_delta_ns);
    ce_mutex_unlock(&audio->mutex);
    return CE_OK;
}

/* The game is about to free what its `fill` functions and effects use. */
static ce_result stop_calling_game(void *self, ce_context *context) {
    (void)context;
    ce_audio *audio = self;
    ce_mutex_lock(&audio->mutex);
    for (int i = 0; i < audio->record_count; i++) {
        const ce_sound *sound = audio->voices[i].sound;
        if (sound && sound->queue) cei_callback_set(&sound->queue->fill, NULL, NULL);
    }
    ce_mutex_unlock(&audio->mutex);
    for (int bus = CE_BUS_MASTER; bus < CE_BUS_LIMIT; bus++)
        CE_TRY(ce_bus_set_effect(audio, bus, NULL, NULL));
    return CE_OK;
}

static ce_result attach_services(ce_audio *audio) {
    const ce_service_desc services[CE_COUNT_OF(audio->services)] = {
        {"audio", INT_MIN, audio, .step = step},
        {"audio", INT_MIN, audio, .stop = stop_calling_game}};
    for (size_t i = 0; i < CE_COUNT_OF(services); i++)
        CE_TRY(ce_service_attach(audio->context, &services[i], &audio->services[i]));
    return CE_OK;
}

static ce_result start_output(ce_audio *audio) {
    if (audio->output == CE_AUDIO_OUTPUT_NONE) return CE_OK;
    audio->mixer = cei_mixer_create(&audio->allocator, CEI_CHANNELS_PER_VOICE * audio->voice_limit);
    if (!audio->mixer) return CE_ERROR_MEMORY;
    if (audio->output == CE_AUDIO_OUTPUT_LOOPBACK) {
        cei_mixer_attach(audio, 0);
        return CE_OK;
    }
    CE_TRY(cei_speaker_start(audio));
    audio->has_speaker = true;
    return CE_OK;
}

static void stop_output(ce_audio *audio) {
    if (audio->has_speaker) {
        cei_speaker_stop(audio);
    } else if (audio->mixer) {
        cei_mixer_detach(audio);
    }
    ce_free(&audio->allocator, audio->mixer);
}

static ce_result settle_desc(const ce_context *context, ce_audio_desc *desc) {
    if ((unsigned)desc->output > CE_AUDIO_OUTPUT_LOOPBACK)
        return ce_fail(CE_ERROR_ARGUMENT, "%d is no ce_audio_output", (int)desc->output);
    if (desc->voice_limit < 0 || desc->voice_limit > CE_VOICE_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "the voice limit is %d, not from 1 to %d",
                       desc->voice_limit, CE_VOICE_LIMIT);
    if (!desc->voice_limit) desc->voice_limit = 64;
    if (desc->output == CE_AUDIO_OUTPUT_AUTO)
        desc->output = ce_context_get_backend(context) == CE_BACKEND_WINDOW ? CE_AUDIO_OUTPUT_DEVICE
                                                                            : CE_AUDIO_OUTPUT_NONE;
    return CE_OK;
}

static void destroy_left_over(void *audio) {
    ce_audio_destroy(audio);
}

ce_result ce_audio_create(ce_context *context, const ce_audio_desc *desc, ce_audio **audio) {
    CEI_REQUIRE(audio);
    *audio = NULL;
    CEI_REQUIRE(context);
    ce_audio_desc given = desc ? *desc : (ce_audio_desc){0};
    CE_TRY(settle_desc(context, &given));

    const ce_allocator *allocator = ce_context_get_allocator(context);
    const int count = CEI_RECORDS_PER_VOICE * given.voice_limit;
    ce_audio *made = ce_allocate(allocator, sizeof *made + (size_t)count * sizeof(cei_voice));
    if (!made) return CE_ERROR_MEMORY;
    made->context = context;
    made->allocator = *allocator;
    made->logger = *ce_context_get_logger(context);
    made->output = given.output;
    made->voice_limit = given.voice_limit;
    made->record_count = count;
    made->game_speed = 1;
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    made->clock.read_ns = ce_time_now();
    made->random.state = ~ce_context_get_seed(context); /* Not the numbers that the game draws. */
    for (int i = 0; i < CEI_STRIP_COUNT; i++)
        made->buses[i] = (cei_bus){.pitch = 1, .volume.to = 1};
    ce_mutex_init(&made->mutex);
    ce_condition_init(&made->wake);

    ce_result result = attach_services(made);
    if (result == CE_OK) result = CE_RESERVE(allocator, &made->names, (size_t)given.voice_limit);
    if (result == CE_OK) result = start_output(made);
    if (result == CE_OK)
        *audio = made;
    else
        ce_audio_destroy(made);
    return result;
}

ce_result ce_audio_destroy(ce_audio *audio) {
    if (!audio) return CE_OK;
    const bool simulates = ce_context_has_simulation(audio->context);
    for (size_t i = 0; simulates && i < CE_COUNT_OF(audio->services); i++)
        CE_TRY(ce_service_detach(audio->context, audio->services[i]));
    ce_cleanup_remove(&audio->cleanup);
    stop_output(audio);
    for (int i = 0; i < audio->record_count; i++) cei_sound_let_go(audio->voices[i].sound);
    for (int i = 0; i < CEI_STRIP_COUNT; i++) {
        ce_free(&audio->allocator, audio->buses[i].mix.echo_state);
        ce_free(&audio->allocator, audio->buses[i].mix.reverb_state);
    }
    ce_free(&audio->allocator, audio->names.items);
    ce_condition_deinit(&audio->wake);
    ce_mutex_deinit(&audio->mutex);
    ce_free(&audio->allocator, audio);
    return CE_OK;
}

/* A loopback output feeds the mixer before each block, however many frames it is asked for. */
static void begin_block(ce_audio *audio) {
    cei_mixer_feed(audio);
    ce_mutex_lock(&audio->mutex);
    audio->rendered_ns += CEI_BLOCK_FRAMES * CE_SECOND / CEI_MIX_RATE;
    ce_mutex_unlock(&audio->mutex);
}

ce_result ce_audio_render(ce_audio *audio, float *samples, size_t frame_count) {
    CEI_REQUIRE(audio);
    CEI_REQUIRE(samples);
    if (audio->output != CE_AUDIO_OUTPUT_LOOPBACK)
        return ce_fail(CE_ERROR_STATE, "ce_audio_render needs CE_AUDIO_OUTPUT_LOOPBACK");
    while (frame_count) {
        size_t count = cei_mixer_get_frames_left(audio->mixer);
        if (!count) {
            begin_block(audio);
            count = CEI_BLOCK_FRAMES;
        }
        if (count > frame_count) count = frame_count;
        cei_mixer_render(audio->mixer, samples, count);
        samples += 2 * count;
        frame_count -= count;
    }
    return CE_OK;
}

ce_audio_stats ce_audio_get_stats(ce_audio *audio) {
    if (!audio) return (ce_audio_stats){0};
    ce_mutex_lock(&audio->mutex);
    const ce_audio_stats stats = audio->stats;
    ce_mutex_unlock(&audio->mutex);
    return stats;
}
