/* What a sound holds. */
#ifndef CEI_AUDIO_CONTENT_H
#define CEI_AUDIO_CONTENT_H

#include <ce/memory.h>
#include <ce/service.h>
#include <ce/sound.h>

#include <stdatomic.h>

struct ce_sound {
    atomic_int references; /* The game's, and one for each voice. */
    ce_cleanup cleanup;    /* Drops the game's. */
    ce_allocator allocator;
    ce_sound_info info;
    CE_ARRAY(int16_t) samples;
    uint8_t *file; /* A stream has this in place of the samples. */
    size_t file_size;
    bool seeks_by_reading;   /* For its decoder. */
    struct cei_queue *queue; /* That of ce_stream_play() has this instead, and only one voice. */

    /* When a variation last played it: the ce_audio's first range of handles, which no other has,
     * the voice's serial, or zero, and the simulated time. */
    _Atomic uint32_t varied_by;
    _Atomic uint64_t varied_serial;
    _Atomic int64_t varied_ns;
};

/* The messages start with "it". */
ce_result cei_sound_check_format(const ce_sound_info *info, ce_result code);

ce_sound *cei_sound_retain(const ce_sound *sound);

/* NULL does nothing. */
void cei_sound_let_go(ce_sound *sound);

#endif
